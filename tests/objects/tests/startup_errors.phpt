--TEST--
A class that cannot be declared is a startup error that names it
--FILE--
<?php
require __DIR__ . '/run.inc';
$faulty = library('objects_faulty');
$output = elsewhere('echo "started";', $faulty);
preg_match_all('/cannot declare .*?(?= in Unknown|$)/m', $output, $faults);
echo implode("\n", array_unique($faults[0])), "\n";
var_dump(str_contains($output, 'started'));
preg_match('/Declaration of .*?(?= in Unknown)/', elsewhere('', getenv('HOWDAH_EXTENSION'), $faulty), $fault);
echo $fault[0], "\n";
?>
--EXPECT--
cannot declare OnFinal: it extends Closure, which is final
cannot declare OnFaulty: it depends on OnFinal
cannot declare OnInterface: it extends Countable, which is an interface
cannot declare Uncounted: it does not implement Countable::count(); is #[php_impl] on that block?
cannot declare Idle: it does not implement Base::run(); is #[php_impl] on that block?
cannot declare Retyped: $size cannot redeclare Base::$size: their types differ
cannot declare Hidden: $size cannot redeclare Base::$size: that is more visible
cannot declare Unfixed: FIXED cannot override Base::FIXED: that is final
cannot declare Listed: an enum cannot have a method named cases
cannot declare Mismatched: $side has the type Listed, and its default is a Side
cannot declare Open: PHP cannot inherit the enum case in SIDE from an extension: make the class final, or the constant private
cannot declare Mute: Animal is not a built-in class or interface; is its extension loaded before this one?
bool(false)
Declaration of Mute::name(): int must be compatible with Animal::name(): string
