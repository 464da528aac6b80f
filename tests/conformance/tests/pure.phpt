--TEST--
Opcache folds calls of pure functions, unless they fail, make objects or call PHP
--SKIPIF--
<?php PHP_VERSION_ID >= 80200 or die('skip opcache folds calls from PHP 8.2 on'); ?>
--FILE--
<?php
require __DIR__ . '/optimiser.inc';
echo optimised(<<<'PHP'
    function show(callable $run) {
        pure_calls();
        try {
            echo json_encode($run());
        } catch (Throwable $e) {
            echo preg_replace('/ at \S+:/', ':', $e->getMessage()), ' in ', $e->getTrace()[0]['function'], ' on line ', $e->getLine();
        }
        echo pure_calls() ? ", called\n" : ", not called\n";
    }
    show(fn () => pure_halves(8));
    show(fn () => pure_halves(7));
    show(fn () => pure_halves(13));
    show(fn () => pure_halves(256));
    show(fn () => pure_halves("8"));
    show(fn () => pure_objects());
    show(fn () => pure_but_chatty());
    PHP);
?>
--EXPECT--
[4,"half of 8"], not called
odd in pure_halves on line 11, called
Rust panicked: unlucky in pure_halves on line 12, called
pure_halves(): Argument #1 ($number) must be between 0 and 255 in pure_halves on line 13, not called
[4,"half of 8"], called
[{}], called
chatty true, called
