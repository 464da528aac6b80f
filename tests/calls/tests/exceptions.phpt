--TEST--
An exception can be inspected, handled or passed on, and stays the same object
--FILE--
<?php
require __DIR__ . '/twin.inc';

$logic = new DomainException('out of domain', 7);
$runtime = new RuntimeException('at run time', 0, $logic);
$throw = fn ($e) => fn () => throw $e;
for ($round = 0; $round < 2; $round++) {
    show(fn () => recover(fn () => 1, 'time'));
    show(fn () => recover($throw($logic), 'time'));
    try {
        recover($throw($runtime), fn () => print("meanwhile\n"));
    } catch (Throwable $e) {
        var_dump($e === $runtime && $e->getPrevious() === $logic && $e->getLine() === 5);
    }
    var_dump(caught($throw($runtime)) === $runtime);
    show(fn () => swallow($throw($logic), fn () => print('second ran, ')));
}

// Objects that outlive the script are freed with no frame of PHP code.
$late = new CallsOnDrop(fn () => throw new Exception('late'));
?>
--EXPECT--
"fine"
"handled DomainException: out of domain (7)"
meanwhile
bool(true)
bool(true)
second ran, "returned"
"fine"
"handled DomainException: out of domain (7)"
meanwhile
bool(true)
bool(true)
second ran, "returned"
dropped: Err(Exception: late)
