<?php
/** Prints what callbench does with many arguments, one line for each call. */
require __DIR__ . '/../../support/differential.inc';
ini_set('zend.exception_ignore_args', '0');

// Each function with good arguments, and the positions in which every sample is tried.
$calls = [
    'cb_noop' => [[], []],
    'cb_add' => [[1, 2], [0, 1]],
    'cb_five' => [[1, 0.5, true, 'abc', 2], [0, 1, 2, 3, 4]],
    'cb_len' => [['abc'], [0]],
    'cb_greet' => [['abc'], [0]],
    'cb_sum' => [[[1]], [0]],
    'cb_record' => [[1], [0]],
    'cb_words' => [['a b'], [0]],
    'cb_map' => [['abs', []], [0, 1]],
    'cb_fail' => [[], []],
    'new' => [[PHP_INT_MIN], []],
];
$show = fn (string $label, string $function, array $arguments) =>
    print addcslashes("$function $label " . serialize(outcomes($function, $arguments)), "\0..\37\177..\377") . "\n";
$samples = sample_values();
foreach ($calls as $function => [$good, $positions]) {
    foreach ($positions as $position) {
        foreach ($samples as $name => $sample) {
            $show("#$position $name", $function, array_replace($good, [$position => $sample]));
        }
    }
    for ($count = 0; $count <= count($good) + 1; $count++) {
        $show("$count arguments", $function, array_slice([...$good, 0], 0, $count));
    }
    $show('unknown name', $function, [...$good, 'other' => 1]);
}
$show('two faults', 'cb_five', ['x', null, [], 1.5]);
$show('several coercions', 'cb_five', [1.5, null, 'a', new Printable, '7']);
$show('named', 'cb_five', ['d' => 'x', 'c' => 0, 'b' => '1', 'a' => '2']);
$show('a gap', 'cb_five', [1, 'c' => true, 'd' => 'x']);
$show('a name twice', 'cb_add', [1, 'a' => 2]);
$show('a bad callback', 'cb_map', ["no\xffsuch", []]);
$show('a string', 'new', ['5']);
$show('an array', 'new', [[]]);
foreach ((new ReflectionExtension('callbench'))->getFunctions() as $function) {
    echo strtr((string) $function, "\n", ' '), "\n";
}
