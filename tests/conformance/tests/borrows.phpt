--TEST--
Borrows of the Rust state are checked at run time
--FILE--
<?php
require __DIR__ . '/outcome.inc';
$a = new Core\Account(1);
$b = new Core\Account(2);
show(fn () => $a->whileReading(fn () => $a->balance()));
show(fn () => $a->whileReading(fn () => $a->takeFrom($b)));
show(fn () => $a->whileWriting(fn () => $a->balance()));
show(fn () => $a->whileWriting(fn () => $b->isRicherThan($a)));
show(fn () => $a->takeFrom($a));
show(fn () => $a->isRicherThan($a));
show(fn () => $a->whileFree(fn () => $a->takeFrom($b)));

echo "Arguments are converted before the borrow:\n";
show(fn () => $a->rename(new class($a) { function __construct(private $a) {} function __toString() { return $this->a->label(); } }));

echo "A suspended fiber keeps its borrow:\n";
$fiber = new Fiber(fn () => $a->whileWriting(Fiber::suspend(...)));
$fiber->start();
show(fn () => $a->balance());
$fiber->resume();
show(fn () => $a->balance());
?>
--EXPECT--
null
Error: Cannot modify the Core\Account object while it is in use
Error: Cannot use the Core\Account object while it is being modified
Error: Cannot use the Core\Account object while it is being modified
Error: Cannot use the Core\Account object while it is being modified
false
3
Arguments are converted before the borrow:
5
A suspended fiber keeps its borrow:
Error: Cannot use the Core\Account object while it is being modified
3
