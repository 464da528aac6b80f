--TEST--
Stacks are right across exceptions, generators, fibers, exit and fatal errors
--FILE--
<?php
require __DIR__ . '/profile.inc';

echo calls(<<<'PHP'
    function leaf() {}
    function throws() { leaf(); throw new Exception; }
    function passes() { throws(); }
    function inner() { yield 1; leaf(); }
    function outer() { yield from inner(); leaf(); }
    function first($generator) { $generator->current(); }
    function rest($generator) { $generator->next(); }
    function waits() { Fiber::suspend(); leaf(); }
    class A { function resumes($fiber) { $fiber->resume(); leaf(); } }

    try { passes(); } catch (Exception) { leaf(); }
    first($generator = outer());
    rest($generator);
    foreach ([new Fiber('waits'), new Fiber('waits'), new Fiber(fn () => waits())] as $fiber) { $fiber->start(); $fibers[] = $fiber; }
    (new A)->resumes($fibers[1]);
    (new A)->resumes($fibers[2]);
    unset($fibers);
    leaf();
    PHP);
foreach (['exit', 'eval("class self {}")'] as $end) {
    echo "\n", calls("function late() {} function ends() { $end; } register_shutdown_function('late'); ends();");
}
echo "\n", calls(<<<'PHP'
    function c() { yield 1; yield 2; eval('class self {}'); }
    function b($c) { yield from $c; }
    function a($b) { yield from $b; }
    function other($c) { yield from $c; }
    function late() {}
    register_shutdown_function('late');
    [$a, $other] = [a(b($c = c())), other($c)];
    $a->current();
    $other->next();
    $a->next();
    PHP);
echo "\n", calls('function down($n) { if ($n) down($n - 1); } function leaf() {} down(50000); leaf();', 'profiler.max_depth=3');
?>
--EXPECT--
main 1
main;passes 1
main;passes;throws 1
main;passes;throws;leaf 1
main;leaf 2
main;first 1
main;first;outer 1
main;first;outer;inner 1
main;rest 1
main;rest;outer 1
main;rest;outer;inner 1
main;rest;outer;inner;leaf 1
main;rest;outer;leaf 1
{fiber};waits 2
{fiber};{closure:main:14} 1
{fiber};{closure:main:14};waits 1
main;A::resumes 2
{fiber};waits;leaf 1
main;A::resumes;leaf 2
{fiber};{closure:main:14};waits;leaf 1

main 1
main;ends 1
late 1

main 1
main;ends 1
late 1

main 1
main;a 1
main;a;b 1
main;a;b;c 2
main;other 1
main;other;c 1
late 1

main 1
main;down 1
main;down;down 50000
main;leaf 1
