--TEST--
Superglobals, headers and the status, and escaping in phpinfo()
--SKIPIF--
<?php require __DIR__ . '/../../support/fpm.inc'; Fpm::skipIfAbsent(); ?>
--FILE--
<?php
require __DIR__ . '/../../support/fpm.inc';

$fpm = new Fpm(['extension=' . getenv('HOWDAH_EXTENSION'), 'expose_php=0']);
echo $fpm->get($fpm->script(<<<'PHP'
    function attempt($action) { try { $action(); } catch (Error $e) { $GLOBALS['log'] .= get_class($e) . ": {$e->getMessage()}\n"; } }
    $log = '';
    set_header('X-One', 'old');
    set_header('x-one', 'new');
    add_header('X-Many', 'a');
    add_header('X-Many', 'b');
    header('X-Gone: 1');
    remove_header('X-Gone');
    set_status(404);
    attempt(fn () => set_header('X-Bad', "a\r\nSet-Cookie: b"));
    attempt(fn () => set_header('X Bad:', 'a'));
    attempt(fn () => set_status(7));
    var_dump(response() === [http_response_code(), headers_list(), false]);
    attempt(fn () => set_header('X-Late', 'a'));
    $_GET['added'] = 1;
    echo $log, json_encode(array_map('superglobal', ['get', 'cookie', 'request', 'session'])), superglobal('server')['REQUEST_METHOD'], "\n";
    PHP), ['QUERY_STRING' => 'a[]=1', 'HTTP_COOKIE' => 'c=2']);
echo strtr($fpm->headers, ["\r" => '']), "\n";
$page = $fpm->get($fpm->script('ini_set("lifecycle.label", "<script>"); (new ReflectionExtension("lifecycle"))->info();'));
var_dump(str_contains($page, '<script>') || str_contains($page, '<Label>'), substr_count($page, '&lt;script&gt;'));
?>
--EXPECT--
bool(true)
ValueError: The value of the header X-Bad must not contain line breaks or NUL bytes
ValueError: "X Bad:" is not a valid header name
ValueError: 7 is not an HTTP status code
Error: Cannot modify header information - headers already sent
[{"a":["1"],"added":1},{"c":"2"},{"a":["1"],"c":"2"},null]GET
Status: 404 Not Found
x-one: new
X-Many: a
X-Many: b
Content-type: text/html; charset=UTF-8
bool(false)
int(2)
