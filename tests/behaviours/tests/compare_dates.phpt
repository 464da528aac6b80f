--TEST--
Dates with Rust state are ordered by time, and equal only if that state is
--FILE--
<?php
require __DIR__ . '/../../support/twin.inc';

class Call extends Meeting {}
function relation($a, $b): string { return $a == $b ? '==' : ($a < $b ? '<' : ($a > $b ? '>' : 'unordered')); }
function both_ways($a, $b): array { return [relation($a, $b), relation($b, $a)]; }
function urgent(string $time): Deadline { $deadline = new Deadline($time); $deadline->priority = 1; return $deadline; }
$early = new DateTime('@1');

show_all([
    'same time' => fn () => both_ways(new Meeting('@1'), new Meeting('@1')),
    'itself' => fn () => relation($a = new Meeting('@1'), $a),
    'other time' => fn () => both_ways(new Meeting('@1'), new Meeting('@2')),
    'subclass' => fn () => [both_ways(new Call('@1'), new Meeting('@1')), both_ways(new Call('@1'), new Meeting('@2'))],
    'plain' => fn () => [both_ways($early, new Meeting('@2')), both_ways(new DateTimeImmutable('@1'), new Meeting('@1'))],
    'two plain' => fn () => [both_ways($early, new DateTime('@2')), both_ways($early, new DateTimeImmutable('@1'))],
    'PartialEq' => fn () => [relation(urgent('@1'), urgent('@1')), relation(urgent('@1'), new Deadline('@1')), relation(urgent('@1'), new Deadline('@2'))],
    'PartialEq and plain' => fn () => both_ways($early, urgent('@2')),
    'two classes' => fn () => [both_ways(new Meeting('@1'), new Deadline('@1')), both_ways(new Meeting('@1'), new Deadline('@2'))],
    'not a date' => fn () => [both_ways(new Meeting('@1'), new stdClass()), new Meeting('@1') == true],
]);
?>
--EXPECT--
same time: ["unordered","unordered"]
itself: "=="
other time: ["<",">"]
subclass: [["unordered","unordered"],["<",">"]]
plain: [["<",">"],["==","=="]]
two plain: [["<",">"],["==","=="]]
PartialEq: ["==","unordered","<"]
PartialEq and plain: ["<",">"]
two classes: [["unordered","unordered"],["<",">"]]
not a date: [["unordered","unordered"],true]
