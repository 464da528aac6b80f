--TEST--
Operators give what they give for ints, with either operand an object
--FILE--
<?php
require __DIR__ . '/../../support/twin.inc';

$compared = 0;
foreach (['+', '-', '*', '%', '**', '<<', '>>', '&', '|', '^', '<=>', '==', '<', '>='] as $sign) {
    $apply = eval("return fn (\$a, \$b) => \$a $sign \$b;");
    $assign = strpbrk($sign, '=') || $sign === '<' ? $apply : eval("return function (\$a, \$b) { \$a $sign= \$b; return \$a; };");
    foreach ([[7, 2], [-3, 5], [4, 4]] as [$a, $b]) {
        foreach ([[new Whole($a), new Whole($b)], [new Whole($a), $b], [$a, new Whole($b)]] as $operands) {
            foreach ([$apply(...$operands), $assign(...$operands)] as $result) {
                $compared++;
                if ((is_object($result) ? (int) $result : $result) !== $apply($a, $b)) {
                    echo "$a $sign $b differs\n";
                }
            }
        }
    }
}
echo "$compared compared\n";

class Child extends Whole {}
show_all([
    'unary' => fn () => [(int) -new Whole(2), (int) +new Whole(2), (int) ~new Whole(2)],
    'increment' => function () {
        $a = $before = new Whole(1);
        $old = $a++;
        --$before;
        return [(int) $a, (int) $old, (int) $before];
    },
    'onto itself' => function () { $a = new Whole(3); $alias = &$a; $alias *= $a; return (int) $a; },
    'subclass' => fn () => [($sum = new Child(1) + new Child(2))::class, (int) $sum],
    'error' => function () {
        $a = new Whole(1);
        try { $a /= 0; } catch (DivisionByZeroError $e) { return [$e->getMessage(), $e->getPrevious(), (int) $a]; }
    },
    'panic' => function () { try { new Whole(1) % 0; } catch (Error $e) { return $e::class; } },
    'float operand' => fn () => new Whole(1) + 1.5,
    'no silent cast' => fn () => new Whole(1) % 1.5,
    'array operand' => fn () => [] + new Whole(1),
    'bool' => fn () => [(bool) new Whole(0), !new Whole(1), empty(new Whole(0)), new Whole(0) ? 'yes' : 'no'],
    'no float cast' => fn () => (float) new Whole(5),
    'cast as a number' => fn () => [(float) new Half(), new Half() + 1, new Half() < 0.75, (bool) new Half()],
    'by reference' => fn () => new Length(1) + new Length(2),
    'other types' => fn () => [new Length(2) * 1.5, 3 * new Length(2), new Length(3) / new Length(2)],
    'one side only' => fn () => 3 / new Length(2),
    'mixed comparison' => fn () => [new Length(2) == 2, 1.5 < new Length(2), 3 <=> new Length(2), new Length(2) >= NAN],
    'two classes' => fn () => new Length(1) + new Whole(1),
    'operands freed meanwhile' => function () {
        $a = new Length(5);
        $b = function () use (&$a, &$b) { $a = $b = null; return 1; };
        $a -= $b;
        return $a;
    },
]);
?>
--EXPECT--
252 compared
unary: [-2,2,-3]
increment: [2,1,0]
onto itself: 9
subclass: ["Whole",3]
error: ["Division by zero",null,1]
panic: "Error"
float operand: TypeError: Unsupported operand types: Whole + float
no silent cast: TypeError: Unsupported operand types: Whole % float
array operand: TypeError: Unsupported operand types: array + Whole
bool: [false,false,true,"no"]
no float cast: [2 Object of class Whole could not be converted to float] 1.0
cast as a number: [0.5,1.5,true,true]
by reference: {"metres":3.0}
other types: [{"metres":3.0},{"metres":6.0},1.5]
one side only: TypeError: Unsupported operand types: int / Length
mixed comparison: [true,true,1,false]
two classes: TypeError: Unsupported operand types: Length + Whole
operands freed meanwhile: 4.0
