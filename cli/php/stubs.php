<?php

// Writes the stubs of the loaded extension to the file that the first argument names.

declare(strict_types=1);

namespace Howdah\Stubs;

require __DIR__ . '/Declarations.php';
require __DIR__ . '/Docs.php';
require __DIR__ . '/Syntax.php';

const DESCRIBE = '__howdah_describe';

if (!function_exists(DESCRIBE)) {
    fwrite(STDERR, "The crate has no `#[php_module]`, so it declares nothing to write stubs for\n");
    exit(1);
}
$extension = (new \ReflectionFunction(DESCRIBE))->getExtension();
$declarations = new Declarations(new Docs(\__howdah_describe()));

/** @var list<array{string, string}> $items Each declaration, after the full name of what it declares. */
$items = [];
foreach ($extension->getConstants() as $name => $value) {
    $items[] = [$name, $declarations->constant($name, $value)];
}
foreach ($extension->getFunctions() as $function) {
    if ($function->name !== DESCRIBE) {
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
