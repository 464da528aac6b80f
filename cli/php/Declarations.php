<?php

declare(strict_types=1);

namespace Howdah\Stubs;

/** Writes what Reflection shows as declarations. The tags for what PHP cannot declare are those of php-src. */
final class Declarations
{
    public function __construct(private Docs $docs)
    {
    }

    public function constant(string $name, mixed $value): string
    {
        return $this->docs->block("const $name") . 'const ' . Syntax::split($name)[1] . ' = ' . Syntax::value($value) . ';';
    }

    public function callable(\ReflectionFunction|\ReflectionMethod $function): string
    {
        $isMethod = $function instanceof \ReflectionMethod;
        $key = ($isMethod ? "$function->class::" : '') . "$function->name()";
        $result = $function->getReturnType() ?? $function->getTentativeReturnType();

        $tags = [];
        foreach ($function->getParameters() as $parameter) {
            $variable = ($parameter->isVariadic() ? '...' : '') . "\$$parameter->name";
            $tags[] = $this->docs->typeTag('@param', "$key\$$parameter->name", $parameter->getType(), $variable);
        }
        $tags[] = $this->docs->typeTag('@return', $key, $result);
        $tags[] = $function->hasTentativeReturnType() ? '@tentative-return-type' : null;
        $tags[] = $function->isDeprecated() ? '@deprecated' : null;

        $inInterface = $isMethod && $function->getDeclaringClass()->isInterface();
        $modifiers = $isMethod ? \Reflection::getModifierNames($function->getModifiers()) : [];
        return $this->docs->block($key, $tags)
            . Syntax::attributes($function->getAttributes(), "\n")
            . ($isMethod && !$result && self::overridesTentative($function) ? "#[\\ReturnTypeWillChange]\n" : '')
            . implode(' ', [...array_diff($modifiers, $inInterface ? ['abstract'] : []), 'function '])
            . ($function->returnsReference() ? '&' : '') . $function->getShortName()
            . '(' . implode(', ', array_map(self::parameter(...), $function->getParameters())) . ')'
            . ($result ? ': ' . Syntax::type($result) : '')
            . ($isMethod && $function->isAbstract() ? ';' : ' {}');
    }

    /** @param \ReflectionClass<object> $class */
    public function classLike(\ReflectionClass $class): string
    {
        $isOwn = static fn (\ReflectionClassConstant|\ReflectionProperty|\ReflectionMethod $member): bool
            => $member->class === $class->name;
        $methods = array_filter($class->getMethods(), $isOwn);
        $properties = array_filter($class->getProperties(), $isOwn);
        if ($class->isEnum()) {
            $implied = (new \ReflectionEnum($class->name))->isBacked() ? ['cases', 'from', 'tryFrom'] : ['cases'];
            $methods = array_filter($methods, static fn (\ReflectionMethod $method): bool => !in_array($method->name, $implied));
            $properties = [];
        }
        $members = [
            ...array_map($this->classConstant(...), array_filter($class->getReflectionConstants(), $isOwn)),
            ...array_map($this->property(...), $properties),
            ...array_map($this->callable(...), $methods),
        ];
        return $this->docs->block($class->name) . Syntax::attributes($class->getAttributes(), "\n") . self::heading($class)
            . ($members ? "\n{\n" . Syntax::indent(implode("\n\n", $members)) . "\n}" : ' {}');
    }

    /** @param \ReflectionClass<object> $class */
    private static function heading(\ReflectionClass $class): string
    {
        $name = $class->getShortName();
        if ($class->isEnum()) {
            $backing = (new \ReflectionEnum($class->name))->getBackingType();
            $heading = "enum $name" . ($backing ? ": $backing" : '');
        } elseif ($class->isInterface()) {
            $heading = "interface $name";
        } else {
            $heading = implode(' ', [...\Reflection::getModifierNames($class->getModifiers()), "class $name"]);
        }

        $parent = $class->getParentClass();
        $implied = [...($parent ? $parent->getInterfaceNames() : []), ...($class->isEnum() ? ['UnitEnum', 'BackedEnum'] : [])];
        foreach ($class->getInterfaces() as $interface) {
            array_push($implied, ...$interface->getInterfaceNames());
        }
        $interfaces = array_diff($class->getInterfaceNames(), $implied);
        return $heading . ($parent ? " extends \\$parent->name" : '')
            . ($interfaces ? ($class->isInterface() ? ' extends \\' : ' implements \\') . implode(', \\', $interfaces) : '');
    }

    private function classConstant(\ReflectionClassConstant $constant): string
    {
        $start = $this->docs->block("$constant->class::$constant->name") . Syntax::attributes($constant->getAttributes(), "\n");
        $value = $constant->getValue();
        if ($constant->isEnumCase()) {
            return "{$start}case $constant->name" . ($value instanceof \BackedEnum ? ' = ' . Syntax::value($value->value) : '') . ';';
        }
        $type = PHP_VERSION_ID >= 80300 ? Syntax::type($constant->getType()) : '';
        $words = [...\Reflection::getModifierNames($constant->getModifiers()), 'const', $type, $constant->name];
        return $start . implode(' ', array_filter($words)) . ' = ' . Syntax::value($value) . ';';
    }

    private function property(\ReflectionProperty $property): string
    {
        $key = "$property->class::\$$property->name";
        $isModern = PHP_VERSION_ID >= 80400;
        $tags = [$this->docs->typeTag('@var', $key, $property->getType()), $isModern && $property->isVirtual() ? '@virtual' : null];
        $words = [
            $isModern && $property->isFinal() && !$property->isPrivateSet() ? 'final' : '',
            $property->isPublic() ? 'public' : ($property->isProtected() ? 'protected' : 'private'),
            $isModern && $property->isPrivateSet() ? 'private(set)' : '',
            // `readonly` implies it.
            $isModern && $property->isProtectedSet() && !$property->isReadOnly() ? 'protected(set)' : '',
            $property->isStatic() ? 'static' : '',
            $property->isReadOnly() ? 'readonly' : '',
            Syntax::type($property->getType()),
            "\$$property->name",
        ];
        $hasDefault = $property->hasDefaultValue() && ($property->hasType() || $property->getDefaultValue() !== null);
        return $this->docs->block($key, $tags) . Syntax::attributes($property->getAttributes(), "\n")
            . implode(' ', array_filter($words)) . ($hasDefault ? ' = ' . Syntax::value($property->getDefaultValue()) : '') . ';';
    }

    private static function parameter(\ReflectionParameter $parameter): string
    {
        $default = match (true) {
            !$parameter->isOptional() || $parameter->isVariadic() => '',
            !$parameter->isDefaultValueAvailable() => ' = UNKNOWN',
            default => ' = ' . Syntax::value($parameter->getDefaultValue()),
        };
        return Syntax::attributes($parameter->getAttributes(), ' ') . ltrim(Syntax::type($parameter->getType()) . ' ')
            . ($parameter->isPassedByReference() ? '&' : '') . ($parameter->isVariadic() ? '...' : '')
            . "\$$parameter->name$default";
    }

    private static function overridesTentative(\ReflectionMethod $method): bool
    {
        try {
            return $method->getPrototype()->hasTentativeReturnType() && !$method->getAttributes('ReturnTypeWillChange');
        } catch (\ReflectionException) {
            return false;
        }
    }
}
