--TEST--
A direct call, which is frameless from PHP 8.4 on, does all that a dynamic one does
--INI--
zend.exception_ignore_args=0
--FILE--
<?php
class Text { function __toString() { return 'text'; } }
class Throws { function __toString() { throw new LogicException('in __toString'); } }
function overwrite() { $GLOBALS['text'] = $GLOBALS['items'] = $GLOBALS['callback'] = null; $GLOBALS['filler'] = str_repeat('y', 40); }
function trace() { echo json_encode(debug_backtrace()); }

$calls = [
    'direct_none()', 'direct_first(5)', 'direct_first("5")', 'direct_first(5.5)', 'direct_first(null)', 'direct_first([])',
    'direct_first(300)', 'direct_second(300)', 'direct_first($undefined)', 'direct_first(1, 2)', 'direct_first()',
    'direct_optional("ab")', 'direct_optional($text, 1)', 'direct_optional(12, "3", 4)', 'direct_optional("a", 1, null, true)',
    'direct_optional("\xff")', 'direct_optional(new Text)', 'direct_optional(new Throws)', 'direct_optional("a", suffix: "!")',
    'direct_callback($text, $items, $callback)', 'direct_callback("a", [1], "trace")', 'direct_callback("a", [], "nothing")',
    'direct_callback("a", [], fn () => throw new Exception("inner"))', 'direct_callback("a", [], fn () => direct_callback("b", [], "trace"))',
    'direct_callback($text, [], fn () => (new Fiber(fn () => direct_callback("c", [], Fiber::suspend(...))))->start())',
    'direct_warning(1)', 'direct_warning(1.5)', 'direct_secret("hunter2")', 'index_past_the_end(9)',
];
set_error_handler(function (int $level, string $message, string $file, int $line) { echo "[$message, line $line]"; });
$agree = 0;
foreach ([0, 1] as $strict) {
    foreach ($calls as $call) {
        $outcomes = [];
        foreach ([$call, preg_replace('/\b(direct_\w+|index_\w+)\(/', '($GLOBALS["f"] = "$1")(', $call)] as $code) {
            [$text, $items, $callback] = [str_repeat('x', 39 + $strict), range(1, 3), fn () => overwrite()];
            ob_start();
            eval("declare(strict_types=$strict); try {\n var_dump($code); } catch (Throwable \$e) {
                echo \$e::class, \$e->getMessage(), \$e->getLine(), \$e->getTraceAsString(); } finally { echo 'finally'; }");
            $outcomes[] = ob_get_clean();
        }
        $outcomes[0] === $outcomes[1] ? $agree++ : print("$call, strict $strict:\n$outcomes[0]\n$outcomes[1]\n");
    }
}
var_dump($agree === 2 * count($calls));
?>
--EXPECT--
bool(true)
