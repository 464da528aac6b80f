--TEST--
Names stay text, and a freed function does not lend its name to the next
--FILE--
<?php
require __DIR__ . '/profile.inc';

echo str_replace(__DIR__, '', calls('$folder = ' . var_export(__DIR__, true) . ';' . <<<'PHP'
    foreach (["a;b 1\nc.tmp", 'second.tmp'] as $name) {
        file_put_contents("$folder/$name", '<?php (function () {})();');
        include "$folder/$name";
        unlink("$folder/$name");
    }
    trait T { function m() {} }
    class A { use T; } class B { use T; }
    (new A)->m(); (new B)->m(); (new class { function m() {} })->m();
    PHP));
?>
--EXPECT--
main 1
main;/a\u{3b}b 1\u{a}c.tmp 1
main;/a\u{3b}b 1\u{a}c.tmp;{closure:/a\u{3b}b 1\u{a}c.tmp:1} 1
main;/second.tmp 1
main;/second.tmp;{closure:/second.tmp:1} 1
main;A::m 1
main;B::m 1
main;class@anonymous::m 1
