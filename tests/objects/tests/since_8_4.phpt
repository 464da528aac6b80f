--TEST--
Reflection of set visibility, final properties, typed constants, and a subclass's property hooks
--SKIPIF--
<?php if (PHP_VERSION_ID < 80400) die('skip needs PHP 8.4'); ?>
--FILE--
<?php
require __DIR__ . '/run.inc';
compare('modifiers', <<<'PHP'
    array_map(fn($name) => (new ReflectionProperty('Gauge', $name))->getModifiers(), ['level', 'notes', 'unit'])
    array_map(fn($constant) => (string) $constant->getType(), (new ReflectionClass('Gauge'))->getReflectionConstants())
    class Loud extends Account { public string $owner { get { echo 'get '; return "<$this->owner>"; } set { echo "set $value "; $this->owner = strtoupper($value); } } }
    $loud = new Loud(1, 'ann'); return $loud->owner();
    $loud->append('e')->replace('bo')->owner()
    class Shy extends Account { public string $owner { set { $value === '' ? throw new ValueError('empty') : $this->owner = $value; } } }
    new Shy(1, '')
    $shy = new Shy(1, 'a'); $shy->replace('');
    $shy->owner()
    class Echoing extends Account { public string $owner { get => $this->owner . $this->id; } }
    (new Echoing(7, 'a'))->append('b')->owner()
PHP);
compare_fatal('modifiers', <<<'PHP'
    class A extends Gauge { const LIMIT = 'x'; }
    class A extends Gauge { public string $unit; }
PHP);
?>
--EXPECT--
compared
Type of A::LIMIT must be compatible with Gauge::LIMIT of type int
Cannot override final property Gauge::$unit
