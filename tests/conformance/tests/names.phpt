--TEST--
Names, namespaces, constants and the module
--FILE--
<?php
require __DIR__ . '/outcome.inc';
show(fn () => [phpversion('core_conformance'), Core\Names\renamed(), function_exists('has_another_name')]);
show(fn () => ['match'('a'), 'match'(other: '?', type: 'b')]);
echo implode("\n", (new ReflectionFunction('match'))->getParameters()), "\n";
show(fn () => [CORE_INT, CORE_FLOAT, CORE_BOOL, CORE_NOTHING, CORE_LIST, Core\Names\TEXT]);
show(function () { $copy = CORE_LIST; $copy[0][] = 'c'; return [$copy, CORE_LIST]; });
show(fn () => array_keys((new ReflectionExtension('core_conformance'))->getConstants()));
show(fn () => [HYGIENE_VALUE, hygiene_body(), hygiene_from_macro(), (new HygieneSquare)->sides(), HygieneSquare::VALUE]);
?>
--EXPECT--
["7.8.9",null,false]
["a!","b?"]
Parameter #0 [ <required> string $type ]
Parameter #1 [ <optional> string $other = "!" ]
[7,0.5,true,null,[["a","b"]],"a\u0000b"]
[[["a","b","c"]],[["a","b"]]]
["CORE_INT","CORE_FLOAT","CORE_BOOL","CORE_NOTHING","CORE_LIST","Core\\Names\\TEXT","HYGIENE_VALUE"]
[10,3,5000000000,4,1]
