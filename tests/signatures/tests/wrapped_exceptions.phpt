--TEST--
A PHP exception keeps its identity inside Rust's errors
--FILE--
<?php
require __DIR__ . '/show.inc';
foreach (['io', 'box', 'anyhow', 'transparent', 'context', 'io as source', 'source'] as $how) {
    $thrown = new DomainException('mine', 1, new Error('cause'));
    echo "$how: ";
    show(function () use ($how, $thrown) {
        try { sig_wrap($how, fn () => throw $thrown); } catch (Throwable $e) {
            echo $e === $thrown ? 'itself' : ($e->getPrevious() === $thrown ? 'previous' : 'lost'), ', ';
            throw $e;
        }
    });
}
show(fn () => sig_wrap('context', fn () => exit("exit goes on\n")));
?>
--EXPECT--
io: itself, DomainException(1): mine <- Error: cause
box: itself, DomainException(1): mine <- Error: cause
anyhow: itself, DomainException(1): mine <- Error: cause
transparent: itself, DomainException(1): mine <- Error: cause
context: previous, Exception: calling <- DomainException(1): mine <- Error: cause
io as source: previous, Sig\StoreException: cannot read <- DomainException(1): mine <- Error: cause
source: previous, Sig\StoreException: callback failed <- DomainException(1): mine <- Error: cause
exit goes on
