--TEST--
Attributes are applied and declared
--FILE--
<?php
require __DIR__ . '/run.inc';
compare('attributes', <<<'PHP'
    function listed($of) { return array_map(fn($it) => [$it->getName(), $it->getArguments(), $it->getTarget(), $it->isRepeated()], $of->getAttributes()); }
    array_map(fn($class) => listed(new ReflectionClass($class)), ['Controller', 'Route', 'Marker', 'Marked', 'Mark', 'Bag'])
    [listed(new ReflectionProperty('Controller', 'hits')), listed(new ReflectionClassConstant('Controller', 'VERSION'))]
    listed(new ReflectionEnumUnitCase('Mark', 'Tick'))
    $show = new ReflectionMethod('Controller', 'show'); return array_map('listed', [$show, ...$show->getParameters()]);
    $ping = new ReflectionFunction('ping'); return array_map('listed', [$ping, ...$ping->getParameters()]);
    array_map(fn($it) => $it->newInstance()->summary(), (new ReflectionClass('Controller'))->getAttributes('Route'))
    eval('namespace App; #[\Attribute] class Tags { function __construct(public array $tags, public int $limit) {} }');
    (new ReflectionClass('Controller'))->getAttributes('App\Tags')[0]->newInstance()
    class Page extends Controller { #[Route(level: Level::High, path: '/own'), Marker] function own() {} }
    (new ReflectionMethod('Page', 'own'))->getAttributes()[0]->newInstance()->summary()
    [listed(new ReflectionMethod('Page', 'show')), listed(new ReflectionClass('Page'))]
    $bag = new Bag; $bag->anything = 1; return $bag;
PHP);
foreach (['class A { #[Route("/")] public $a; }', '#[Marker, Marker] class A {}'] as $code) {
    preg_match('/Attribute .*?(?= in Command)/', elsewhere($code, getenv('HOWDAH_EXTENSION')), $fault);
    echo $fault[0], "\n";
}
?>
--EXPECT--
compared
Attribute "Route" cannot target property (allowed targets: class, function, method)
Attribute "Marker" must not be repeated
