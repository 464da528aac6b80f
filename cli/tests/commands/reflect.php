<?php
// With an extension's name, prints what Reflection shows of it. With a stub file, what it shows of that.

function type(?ReflectionType $type): array {
    $members = explode('|', strtr((string) $type, ['?' => 'null|', 'iterable' => 'Traversable|array']));
    sort($members);
    return $members;
}

function value(mixed $value): string {
    return var_export($value, true);
}

function attributes(object $item): array {
    $shown = array_map(fn ($attribute) => [$attribute->getName(), value($attribute->getArguments())], $item->getAttributes());
    return array_values(array_filter($shown, fn ($attribute) => $attribute[0] !== 'ReturnTypeWillChange'));
}

// What only an extension can declare, a stub has as a tag.
function tagged(object $item, string $tag): bool {
    return str_contains((string) $item->getDocComment(), $tag);
}

function signature(ReflectionFunctionAbstract $function): array {
    return [
        'returns' => type($function->getReturnType() ?? $function->getTentativeReturnType()),
        'tentative' => $function->hasTentativeReturnType() || tagged($function, '@tentative-return-type'),
        'deprecated' => $function->isDeprecated() || tagged($function, '@deprecated'),
        'by reference' => $function->returnsReference(),
        'attributes' => attributes($function),
        'parameters' => array_map(fn ($parameter) => [
            $parameter->name, type($parameter->getType()), $parameter->isOptional(), $parameter->isVariadic(),
            $parameter->isPassedByReference(), attributes($parameter),
            // PHP makes the default of a float parameter a float when it compiles a script.
            $parameter->isDefaultValueAvailable() ? preg_replace('/^(-?\d+)\.0$/', '$1', value($parameter->getDefaultValue())) : 'none',
        ], $function->getParameters()),
    ];
}

function members(array $members, Closure $show): array {
    $shown = array_map($show, array_column($members, null, 'name'));
    ksort($shown);
    return $shown;
}

function shape(ReflectionClass $class): array {
    $interfaces = $class->getInterfaceNames();
    sort($interfaces);
    return [
        'kind' => [$class->isInterface(), $class->isEnum(), $class->getModifiers()],
        'parent' => $class->getParentClass() ? $class->getParentClass()->name : null,
        'interfaces' => $interfaces,
        'attributes' => attributes($class),
        'constants' => members($class->getReflectionConstants(), fn ($constant) => [
            $constant->class, $constant->getModifiers(), value($constant->getValue()), $constant->getValue()->value ?? null,
            PHP_VERSION_ID >= 80300 && !$constant->isEnumCase() ? type($constant->getType()) : null, attributes($constant),
        ]),
        'properties' => members($class->getProperties(), fn ($property) => [
            $property->class, $property->getModifiers() & ~512, type($property->getType()), attributes($property),
            PHP_VERSION_ID >= 80400 && ($property->isVirtual() || tagged($property, '@virtual')),
            $property->hasDefaultValue() ? value($property->getDefaultValue()) : ($property->hasType() ? 'none' : 'NULL'),
        ]),
        'methods' => members($class->getMethods(), fn ($method) => [$method->class, $method->getModifiers(), signature($method)]),
    ];
}

[, $subject, $output] = $argv;
if (is_file($subject)) {
    set_error_handler(fn ($level, $message, $file, $line) => throw new Error("$message on line $line"));
    require $subject;
    $inStubs = fn ($item) => $item->getFileName() === realpath($subject);
    $functions = array_filter(array_map(fn ($name) => new ReflectionFunction($name), get_defined_functions()['user']), $inStubs);
    $classes = array_filter(array_map(fn ($name) => new ReflectionClass($name), [...get_declared_classes(), ...get_declared_interfaces()]), $inStubs);
    $constants = get_defined_constants(true)['user'] ?? [];
} else {
    $extension = new ReflectionExtension($subject);
    [$functions, $classes, $constants] = [$extension->getFunctions(), $extension->getClasses(), $extension->getConstants()];
    // No stub can declare a keyword.
    unset($functions['match']);
}
ksort($constants);
$all = [members($functions, signature(...)), members($classes, shape(...)), array_map(value(...), $constants)];
file_put_contents($output, json_encode($all, JSON_PRETTY_PRINT | JSON_INVALID_UTF8_SUBSTITUTE | JSON_THROW_ON_ERROR));
