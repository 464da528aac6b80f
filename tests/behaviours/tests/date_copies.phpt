--TEST--
The copies that an immutable date returns have their Rust part, and objects without one are harmless
--FILE--
<?php
require __DIR__ . '/../../support/twin.inc';

class Due extends Deadline { public function modify(string $modifier): static { return parent::modify($modifier); } }
class Reset extends Deadline {
    public function set(int $priority): void { $this->priority = $priority; }
    public function get(): int { return $this->priority; }
    public function __clone() { $this->set(8); if (PHP_VERSION_ID < 80400) $alias = &$this->priority; $this->set($this->get() + 1); }
}
class Preset extends Deadline { public int $priority = 3; }
function urgent(string $class = 'Deadline'): Deadline { $deadline = new $class('@1'); $deadline->priority = 5; return $deadline; }
function bare(string $owner, object $date): object { return (new ReflectionMethod($owner, 'modify'))->invoke($date, '+1 day'); }
$day = new DateInterval('P1D');

show_all([
    'state is copied' => fn () => array_column([
        urgent()->modify('+1 day'), urgent()->add($day)->sub($day), urgent()->setTime(1, 2), urgent()->setDate(2000, 1, 1),
        urgent()->setISODate(2000, 1), urgent()->setTimestamp(9), urgent()->setTimezone(new DateTimeZone('UTC')), urgent('Due')->modify('noon'),
    ], 'priority'),
    'and is its own' => function () { $a = urgent(); $b = $a->modify('+0 sec'); $was = $a == $b; $b->priority++; return [$was, $a == $b, $a->priority, $b->priority]; },
    'assigned in __clone' => fn () => array_map(function ($copy) {
        $seen = [$copy->get(), $copy->priority];
        $copy->set(20);
        return [...$seen, $copy->get(), $copy->priority, get_mangled_object_vars($copy)];
    }, [clone urgent('Reset'), urgent('Reset')->modify('noon')]),
    'redeclared with a default' => fn () => [urgent('Preset')->modify('noon')->priority, get_mangled_object_vars(urgent('Preset'))],
    'no state' => fn () => (new Holiday('@1'))->modify('+1 day')->isPaid,
    'read-only' => fn () => (new Holiday('@1'))->modify('+1 day')->isPaid = false,
    'no Clone, read' => fn () => (new Exam('@1'))->modify('+1 day')->seats,
    'no Clone, write' => fn () => (new Exam('@1'))->modify('+1 day')->seats = [1],
    'bare, read' => fn () => bare('DateTimeImmutable', urgent())->priority,
    'bare, beside a whole one' => function () {
        foreach ([bare('DateTimeImmutable', urgent()), $whole = urgent(), bare('Deadline', new Exam('@1'))] as $date) { $date->priority = 7; json_encode($date); }
        return [$whole->priority, $whole == urgent()];
    },
    'a parent that writes slots' => function () {
        $shelf = new Shelf();
        $shelf->__unserialize([0, [], ['width' => 3], null]);
        return $shelf->width;
    },
]);
?>
--EXPECT--
state is copied: [5,5,5,5,5,5,5,5]
and is its own: [true,false,5,6]
assigned in __clone: [[9,9,20,20,[]],[9,9,20,20,[]]]
redeclared with a default: [5,[]]
no state: true
read-only: Error: Property Holiday::$isPaid is read-only
no Clone, read: Error: The Exam object has not been initialized by its constructor
no Clone, write: Error: The Exam object has not been initialized by its constructor
bare, read: Error: Typed property Deadline::$priority must not be accessed before initialization
bare, beside a whole one: [7,false]
a parent that writes slots: 0
