--TEST--
A union is coerced as in the built-in that has the same one
--INI--
zend.exception_ignore_args=0
--FILE--
<?php
require __DIR__ . '/../../support/differential.inc';
$row = [0 => 'zero', 1 => 'one', 5 => 'five', 12 => 'twelve', '5 apples' => 'fruit', '1.0E+20' => 'huge', '' => 'none'];
$builtins = [
    'abs' => [[0], 0],
    'array_column' => [[[$row], 0], 1],
    'str_replace' => [['', '_', '0 1 -1 1.5 5 12 INF apples'], 0],
    'substr_replace' => [['abcdefghijklmnop', '_', 0], 2],
    // An end that is refused once the start has been accepted, so that no range is built.
    'range' => [[0, INF], 0],
];
foreach ($builtins as $builtin => [$arguments, $position]) {
    if ($builtin === 'range' && PHP_VERSION_ID < 80300) continue;
    foreach (sample_values() as $name => $sample) {
        // Ours returns what it was given, and the built-in carries on from there.
        $with = fn (mixed $value) => array_replace($arguments, [$position => $value]);
        $ours = outcomes("sig_$builtin", $with($sample), fn (mixed $value) => $builtin(...$with($value)));
        $ours = array_map(fn (array $events) => str_replace("sig_$builtin", $builtin, $events), $ours);
        $theirs = outcomes($builtin, $with($sample));
        // The trace of an error from carrying on shows the coerced value.
        $untraced = fn (array $all) => array_map(fn (array $events) => preg_grep('/^trace/', $events, PREG_GREP_INVERT), $all);
        if ($untraced($ours) !== $untraced($theirs)) {
            echo "$builtin, $name\n", json_encode($ours), "\n", json_encode($theirs), "\n";
        }
    }
}
echo "done\n";
?>
--EXPECT--
done
