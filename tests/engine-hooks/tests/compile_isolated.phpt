--TEST--
Compiling declares nothing, and minds nothing that is declared
--FILE--
<?php
$source = <<<'PHP'
    <?php
    function f() { return function () { return fn () => new class { function m() {} }; }; }
    class A { function a() {} }
    class B extends A { function b() {} }
    class C extends Exception implements Countable { function count(): int { return 0; } }
    enum E: int { case X = 1; }
    if (rand()) { function g($optional = 1, $required) {} }
    echo "ran";
    __halt_compiler(); data
    PHP;
set_error_handler(fn ($level, $message) => print "handler: $message\n");
$state = fn () => [get_defined_functions(), get_declared_classes(), array_keys(get_defined_constants()), get_included_files()];
$before = $state();
echo outline_string($source), "\n";
var_dump($before === $state(), class_exists('B'), function_exists('f'));
echo outline_string($source, function () {
    eval('function f() { return "mine"; } class A {} class B extends A { const C = 1; }');
    gc_collect_cycles();
}), "\n";
echo outline_string($source), "\n", f(), B::C, "\n";

file_put_contents($path = __DIR__ . '/a file.tmp', "\u{feff}<?php\r\nfunction h() {}\r\n__halt_compiler();");
echo outline_file($path), "\n";
ob_start();
include $path;
ob_end_clean();
echo outline_file($path), "\n";
unlink($path);

foreach ([fn () => outline_string("<?php\nfunction k() {} foo("), fn () => outline_file('/no/such/file'), fn () => outline_file("a\0b")] as $attempt) {
    try { $attempt(); } catch (Throwable $e) { echo get_class($e), ': ', $e->getMessage(), "\n"; }
}

register_shutdown_function(fn () => var_dump(function_exists('l'), f()));
ob_start(fn ($output) => strtr($output, ['Fatal' => f() . ': fatal']), 1);
outline_string('<?php function l() {} class D extends Exception { function getMessage() {} }');
?>
--EXPECT--
main g f closure closure class@anonymous::m A::a B::b C::count [class@anonymous A B C E]
bool(true)
bool(false)
bool(false)
main g f closure closure class@anonymous::m A::a B::b C::count [class@anonymous A B C E]
main g f closure closure class@anonymous::m A::a B::b C::count [class@anonymous A B C E]
mine1
main h []
main h []
ParseError: Unclosed '('
handler: outline_file(/no/such/file): Failed to open stream: No such file or directory
Exception: Failed opening '/no/such/file' for compiling
ValueError: The name of a file must not be empty or contain NUL bytes

mine: fatal error: Cannot override final method Exception::getMessage() in outlined on line 1
bool(false)
string(4) "mine"
