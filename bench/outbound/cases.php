<?php

interface Stepping { public function step(int $i): int; }
final class Up implements Stepping { public function step(int $i): int { return $i + 1; } }
final class Down implements Stepping { public function step(int $i): int { return $i - 1; } }
final class Still implements Stepping { public function step(int $i): int { return $i; } }
final class Forwarding { public function __call(string $name, array $arguments): int { return $arguments[0]; } }

final class Point
{
    public function __construct(public int $x) {}
    public static function next(int $i): int { return $i + 1; }
}

function twice(int $i): int { return $i * 2; }

/** @return list<object> one object of each of $count classes */
function of_many_classes(int $count): array
{
    $make = fn (): object => eval('return new class { public function step(int $i): int { return $i + 1; } };');
    return array_map($make, range(1, $count));
}

/** name => [set-up, the measured expression, what it gives the first time, iterations to count over] */
const CASES = [
    'closure_1' => ['$f = fn($x) => $x + 1;', 'ob_call($f, 1)', '1', 10000],
    'closure_100' => ['$f = fn($x) => $x + 1;', 'ob_call($f, 100)', '5050', 200],
    'built_in_1' => ['', 'ob_call("abs", 1)', '0', 10000],
    'built_in_100' => ['', 'ob_call("abs", 100)', '4950', 200],
    'pair_1' => ['$f = [new Up, "step"];', 'ob_call($f, 1)', '1', 10000],
    'send_1' => ['$o = new Up;', 'ob_send($o, $i)', '1', 10000],
    'send_3_classes' => ['$o = [new Up, new Down, new Still];', 'ob_send($o[$i % 3], $i)', '1', 9000],
    'send_100_classes' => ['$o = of_many_classes(100);', 'ob_send_each($o)', '200', 200],
    'send_forwarded' => ['$o = new Forwarding;', 'ob_send($o, $i)', '0', 10000],
    'interface_1' => ['$o = new Up;', 'ob_interface($o, $i)', '1', 10000],
    'function_1' => ['', 'ob_function(1)', '0', 10000],
    'function_100' => ['', 'ob_function(100)', '9900', 200],
    'static_1' => ['', 'ob_static($i)', '1', 10000],
    'new_1' => ['', 'ob_new($i)->x', '0', 10000],
    'property_get' => ['$o = new Point(7);', 'ob_get($o)', '7', 10000],
    'property_set' => ['$o = new Point(7);', 'ob_set($o, $i)', 'null', 10000],
    'dynamic_get' => ['$o = (object) ["x" => 7];', 'ob_get($o)', '7', 10000],
];
