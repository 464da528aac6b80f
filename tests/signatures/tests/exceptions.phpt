--TEST--
Exception classes that are declared in Rust
--FILE--
<?php
require __DIR__ . '/show.inc';
show(fn () => array_keys(class_parents('Sig\HttpError')));
show(fn () => sig_fail("bytes \xff\0 kept", 4, new Error('cause')));
show(fn () => sig_parse('x'));
show(fn () => sig_missing('k'));
try { sig_parse('abc'); } catch (Sig\BadNumber $e) { show(fn () => $e->text()); }
try { sig_missing('k'); } catch (Sig\StoreException $e) { show(fn () => $e->keyName); }
try { $line = __LINE__; sig_fetch(503); } catch (Sig\HttpError $e) {
    show(fn () => [$e->status, $e->getCode(), $e->getMessage(), $e->getTrace()[0]['function']]);
    show(fn () => $e->getFile() === __FILE__ && $e->getLine() === $line);
    show(fn () => unserialize(serialize($e))->status);
}
$made = array_map(function (?Error $previous) {
    try { sig_fail('same', 2, $previous); } catch (Exception $e) { return $e; }
}, [null, new Error]);
show(fn () => array_map(fn ($e) => [$e->getFile() === __FILE__, __LINE__ - $e->getLine(), $e->getCode(), array_column($e->getTrace(), 'function')[0], count($e->getTrace())], $made));
show(fn () => clone $made[0]);

echo "built and extended in PHP\n";
show(fn () => throw new Sig\MissingKey('mine', 2, new Exception('cause')));
show(fn () => throw new Sig\HttpError(404, new Exception('cause')));
class Teapot extends Sig\HttpError { function __construct() { parent::__construct(418); } }
show(fn () => throw new Teapot);
class WorseNumber extends Sig\BadNumber {}
show(fn () => throw new Sig\BadNumber('mine', 2));
show(fn () => throw new WorseNumber('worse'));
show(fn () => (new WorseNumber)->text());
show(fn () => sig_fail_as_script_class());
eval('class ScriptFailure extends Sig\StoreException { protected $message = "default"; }');
show(fn () => sig_fail_as_script_class());
show(fn () => sig_rethrow(new stdClass));
try { sig_rethrow($e); } catch (Throwable $again) { show(fn () => $again === $e); }
?>
--EXPECT--
["Sig\\StoreException","RuntimeException","Exception"]
Sig\StoreException(4): bytes \377\000 kept <- Error: cause
Sig\BadNumber(7): bad number x <- Exception: invalid digit found in string
Sig\MissingKey(3): no such key
"abc"
"k"
[503,503,"HTTP 503","sig_fetch"]
true
503
[[true,2,2,"sig_fail",3],[true,2,2,"sig_fail",3]]
Error: Trying to clone an uncloneable object of class Sig\StoreException
built and extended in PHP
Sig\MissingKey(2): mine <- Exception: cause
Sig\HttpError(404): HTTP 404 <- Exception: cause
Teapot(418): HTTP 418
Sig\BadNumber(2): mine
WorseNumber: worse
Error: The Sig\BadNumber object has not been initialized by its constructor
Error: Class "ScriptFailure" not found
ScriptFailure(5): from Rust
Error: Cannot throw objects that do not implement Throwable
true
