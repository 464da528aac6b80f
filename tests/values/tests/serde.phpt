--TEST--
Serde types convert with no JSON between
--FILE--
<?php
require __DIR__ . '/check.inc';

$line = ['price' => 1.5, 'count' => 2];
$invoice = ['customer' => 'Zoë', 'lines' => [$line, $line], 'scan' => "\xff\0", 'by_year' => [2024 => ['é', true]]];
same([s_invoice($invoice), types('s_invoice')], [$invoice, 'mixed -> mixed']);
$name = 'by reference';
same(s_invoice(['lines' => [], 'customer' => &$name, 0 => STDIN]), ['customer' => 'by reference', 'lines' => [], 'by_year' => []]);
$bad = fn(array $change) => fn() => s_invoice($change + $invoice);
fails($bad(['lines' => [$line, ['price' => '1'] + $line]]), 'TypeError: Argument #1 ($value) at ["lines"][1]["price"] must be of type float, string given');
fails($bad(['lines' => [['count' => 256] + $line]]), 'ValueError: Argument #1 ($value) at ["lines"][0]["count"] must be between 0 and 255');
fails($bad(['lines' => [['price' => 1]]]), 'ValueError: Argument #1 ($value) at ["lines"][0] must have the key "count"');
fails($bad(['lines' => [[1.5, 2]]]), 'ValueError: Argument #1 ($value) at ["lines"][0] must not have the key 0');
fails($bad(['by_year' => ['x' => []]]), 'TypeError: Argument #1 ($value) at ["by_year"] has the key "x", which must be of type int, string given');
fails($bad(['by_year' => [['a']]]), 'ValueError: Argument #1 ($value) at ["by_year"][0] must have exactly 2 elements, 1 given');
fails($bad(['customer' => "\xff"]), 'ValueError: Argument #1 ($value) at ["customer"] must be valid UTF-8');

$events = ['Quit', ['Key' => 'q'], ['Move' => [1, -1]], ['Resize' => ['width' => 80]]];
same(s_events($events), $events);
fails(fn() => s_events(['Stop']), 'ValueError: Argument #1 ($value) at [0] must be one of "Quit", "Key", "Move", or "Resize"');
fails(fn() => s_events([['Move' => [1, 'x']]]), 'TypeError: Argument #1 ($value) at [0]["Move"][1] must be of type int, string given');
fails(fn() => s_events([1]), 'TypeError: Argument #1 ($value) at [0] must be of type array|string, int given');

$tagged = ['kind' => 'Text', 'body' => 'hi', 5 => 1, 'z' => 2];
same([s_tagged($tagged), s_map([1, 2]), s_map([])], [$tagged, [1, 2], []]);
fails(fn() => s_tagged(['body' => new stdClass] + $tagged), 'TypeError: Argument #1 ($value) at ["body"] must be of type array|string|int|float|bool|null, stdClass given');
// Serde buffers these fields, and so loses their place.
fails(fn() => s_tagged(['z' => 'x'] + $tagged), 'TypeError: Argument #1 ($value) must be of type int, string given');
fails(fn() => s_tagged(['z' => "\xff"] + $tagged), 'TypeError: Argument #1 ($value) must be of type int, string given');
fails(fn() => s_tagged(['z' => 256] + $tagged), 'ValueError: Argument #1 ($value) must be between 0 and 255');
fails(fn() => s_tagged(['body' => 5] + $tagged), 'TypeError: Argument #1 ($value) must be of type string, int given');
fails(fn() => s_tagged(['body' => "\xff"] + $tagged), 'ValueError: Argument #1 ($value) must be valid UTF-8');
fails(s_key_twice(...), 'ValueError: Value must not have two keys that both mean "body"');
fails(s_bool_keys(...), 'TypeError: Value must have keys of type string|int, ' . (PHP_VERSION_ID < 80300 ? 'bool' : 'true') . ' given');
echo "done\n";
?>
--EXPECT--
done
