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
foreach ($extension->getConstants() as $name => $value) {
    $items[] = [$name, $declarations->constant($name, $value)];
}
foreach ($extension->getFunctions() as $function) {
    if (!in_array($function->name, DESCRIBERS, true)) {
        $items[] = [$function->name, $declarations->callable($function)];
    }
}
// Keyed by name, since an alias lists a class again.
foreach (array_column($extension->getClasses(), null, 'name') as $class) {
    $items[] = [$class->name, $declarations->classLike($class)];
}

/** @var array<string, list<string>> $namespaces */
$namespaces = [];
foreach ($items as [$name, $declaration]) {
    $namespaces[Syntax::split($name)[0]][] = $declaration;
}

$about = ["Stubs for the {$extension->name} extension. Written by `cargo howdah stubs`: do not edit."];
if ($settings = $extension->getINIEntries()) {
    array_push($about, '', 'INI settings: ' . implode(', ', array_keys($settings)));
}
$parts = ['<?php', rtrim(Docs::comment($about, '/*'))];
foreach ($namespaces as $namespace => $members) {
    $body = implode("\n\n", $members);
    $parts[] = array_keys($namespaces) === ['']
        ? $body
        : rtrim("namespace $namespace") . " {\n" . Syntax::indent($body) . "\n}";
}
file_put_contents($argv[1], implode("\n\n", $parts) . "\n");
