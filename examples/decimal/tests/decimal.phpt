--TEST--
Decimal has exact operators, comparisons, casts and errors of its own
--FILE--
<?php
require __DIR__ . '/../../../tests/support/twin.inc';

use Decimal\{Decimal, Rounding};

$d = fn (string|int $value) => new Decimal($value);
show_all([
    'exact' => fn () => [$d('0.1') + $d('0.2'), $d('1.5') + $d('2.25') * 2, 10 - $d('0.01'), '1' / $d(8), $d('7.5') % 2, -$d('1.50'), -$d(0)],
    'compound' => function () use ($d) { $a = $b = $d(1); $a += '0.5'; $a++; return [$a, $b]; },
    'comparison' => fn () => [$d('1.0') == $d(1), $d('0.1') < '0.2', 2 > $d('1.99'), $d(3) <=> 3, max($d(2), $d(10), $d(1))],
    'rounding' => fn () => array_map(fn ($mode) => $mode->name . ' ' . $d('-2.5')->round(0, $mode), Rounding::cases()),
    'default rounding' => fn () => [$d('2.5')->round(), (($d('19.99') * 3 + '0.03') / 7)->round(2, Rounding::HalfEven), $d('-1')->abs()],
    'casts' => fn () => [(int) $d('-2.9'), (float) $d('0.1'), (bool) $d('0.00'), (string) $d('1.50'), $d('1.50')->scale],
    'dump' => fn () => var_dump($d('1.50')),
    'serialized' => fn () => [$text = serialize($d('1.50')), unserialize($text), clone $d(1)],
    'bad data' => fn () => unserialize('O:15:"Decimal\Decimal":2:{i:0;s:1:"x";i:1;a:0:{}}'),
    'bad text' => fn () => $d('1,5'),
    'bad operand' => fn () => $d(1) + 'one',
    'float operand' => fn () => $d(1) + 0.1,
    'float argument' => fn () => new Decimal(19.99),
    'long text' => fn () => [$d(str_repeat('0', 99) . '1'), $d(1) == str_repeat('0', 100000) . '1'],
    'too long' => fn () => $d(str_repeat('0', 100000) . '1'),
    'float comparison' => fn () => [$d('9007199254740993') == 9007199254740992.0, 1.0 == $d(1), $d(1) < 2.0, $d(1) > 0.5],
    'text comparison' => fn () => [$d(0) == '', 'x' < $d(0), 'x' > $d(0), $d(0) != "\xff", in_array($d('1.5'), ['n/a', '1.50'])],
    'by zero' => fn () => $d(1) / 0,
    'overflow' => fn () => $d('79228162514264337593543950335') + 1,
    'int overflow' => fn () => (int) ($d(PHP_INT_MAX) + 1),
]);
?>
--EXPECT--
exact: ["0.3","6.00","9.99","0.125","1.5","-1.50","0"]
compound: ["2.5","1"]
comparison: [true,true,true,0,"10"]
rounding: ["HalfUp -3","HalfDown -2","HalfEven -2","TowardsZero -2","AwayFromZero -3","Floor -3","Ceiling -2"]
default rounding: ["3","8.57","1"]
casts: [-2,0.1,false,"1.50",2]
dump: object(Decimal\Decimal)(2) { ["scale"]=> int(2) ["value"]=> string(4) "1.50" } null
serialized: ["O:15:\"Decimal\\Decimal\":2:{i:0;s:4:\"1.50\";i:1;a:0:{}}","1.50","1"]
bad data: Exception: Invalid serialization data for Decimal\Decimal object: the state is not valid: "x" is not a decimal number of at most 28 digits
bad text: Decimal\ParseException: "1,5" is not a decimal number of at most 28 digits
bad operand: Decimal\ParseException: "one" is not a decimal number of at most 28 digits
float operand: TypeError: Unsupported operand types: Decimal\Decimal + float
float argument: TypeError: The float 19.99 may not be exact: pass a string or an int
long text: ["1",false]
too long: Decimal\ParseException: A decimal number has at most 100 bytes, 100001 given
float comparison: [false,false,false,false]
text comparison: [false,false,false,true,true]
by zero: DivisionByZeroError: Division by zero
overflow: Decimal\OverflowError: The result is out of range
int overflow: Decimal\OverflowError: The result is out of range
