<?php

// Writes the stubs of the loaded extension to the file that the first argument names.

declare(strict_types=1);

namespace Howdah\Stubs;

require __DIR__ . '/Declarations.php';
require __DIR__ . '/Docs.php';
require __DIR__ . '/Syntax.php';

// `#[php_module]` and `#[php_zend_extension]` each add one.
const DESCRIBERS = ['__howdah_module\describe', '__howdah_zend\describe'];

$describe = new \ReflectionFunction(current(array_filter(DESCRIBERS, function_exists(...))));
$extension = $describe->getExtension();
$declarations = new Declarations(new Docs($describe->invoke()));

/** @var list<array{string, string}> $items Each declaration, after the full name of what it declares. */
$items = [];
// A constant that holds a case must follow its enum.
$lateItems = [];
$holdsCase = static function (mixed $value) use (&$holdsCase): bool {
    return is_array($value) ? (bool) array_filter($value, $holdsCase) : is_object($value);
};
foreach ($extension->getConstants() as $name => $value) {
    if ($holdsCase($value)) {
        $lateItems[] = [$name, $declarations->constant($name, $value)];
    } else {
        $items[] = [$name, $declarations->constant($name, $value)];
    }
}
foreach ($extension->getFunctions() as $function) {
    if (!in_array($function->name, DESCRIBERS, true)) {
        $items[] = [$function->name, Syntax::isDeclarable($function->getShortName())
            ? $declarations->callable($function)
            : "// The function `$function->name` has a name that PHP code cannot declare."];
    }
}
// Keyed by name, since an alias lists a class again.
foreach (array_column($extension->getClasses(), null, 'name') as $class) {
    $items[] = [$class->name, $declarations->classLike($class)];
}

/** @var list<array{string, list<string>}> $blocks Each namespace, and what is declared in it. */
$blocks = [];
foreach ([$items, $lateItems] as $group) {
    $namespaces = [];
    foreach ($group as [$name, $declaration]) {
        $namespaces[Syntax::split($name)[0]][] = $declaration;
    }
    array_push($blocks, ...array_map(null, array_keys($namespaces), $namespaces));
}

$about = ["Stubs for the {$extension->name} extension. Written by `cargo howdah stubs`: do not edit."];
if ($settings = $extension->getINIEntries()) {
    array_push($about, '', 'INI settings: ' . implode(', ', array_keys($settings)));
}
$parts = ['<?php', rtrim(Docs::comment($about, '/*'))];
foreach ($blocks as [$namespace, $members]) {
    $body = implode("\n\n", $members);
    $parts[] = array_unique(array_column($blocks, 0)) === ['']
        ? $body
        : rtrim("namespace $namespace") . " {\n" . Syntax::indent($body) . "\n}";
}
file_put_contents($argv[1], implode("\n\n", $parts) . "\n");
