--TEST--
Asymmetric visibility gives PHP 8.4's errors on every version
--FILE--
<?php
require __DIR__ . '/run.inc';
show(<<<'PHP'
    $gauge = new Gauge; $gauge->raise(); $gauge->unit = 'psi'; return "$gauge->level $gauge->unit";
    $gauge->level = 5;
    for ($i = 0; $i < 300; $i++) try { $gauge->level++; } catch (Error $e) {} return $e->getMessage();
    $alias = &$gauge->level;
    $gauge->notes[] = 'x';
    unset($gauge->notes);
    $gauge->probe->depth = 1;
    $gauge->fit(new stdClass); $gauge->probe->depth = 1; $gauge->probe->depth++; return $gauge->probe->depth;
    class Dial extends Gauge { function note() { $this->notes[] = 'x'; return $this->notes[0]; } function reset() { $this->level = 0; } }
    (new Dial)->note()
    (new Dial)->reset()
    json_encode([clone $gauge, unserialize(serialize($gauge)) == $gauge])
    (new ReflectionProperty('Gauge', 'level'))->setValue($gauge, 9); return $gauge->level;
PHP);
?>
--EXPECT--
1 psi
Error: Cannot modify private(set) property Gauge::$level from global scope
Cannot modify private(set) property Gauge::$level from global scope
Error: Cannot indirectly modify private(set) property Gauge::$level from global scope
Error: Cannot indirectly modify protected(set) property Gauge::$notes from global scope
Error: Cannot unset protected(set) property Gauge::$notes from global scope
Error: Cannot indirectly modify private(set) property Gauge::$probe from global scope
2
x
Error: Cannot modify private(set) property Gauge::$level from scope Dial
[{"level":1,"notes":[],"probe":{"depth":2},"unit":"psi"},true]
9
