<?php

declare(strict_types=1);

namespace Howdah\Stubs;

/** Spells types, values and attributes so that they mean the same in any namespace. */
final class Syntax
{
    /** @return array{string, string} The namespace and the rest. */
    public static function split(string $name): array
    {
        $at = strrpos($name, '\\');
        return $at === false ? ['', $name] : [substr($name, 0, $at), substr($name, $at + 1)];
    }

    /** Whether source code can declare a function of this name, which rules out keywords. */
    public static function isDeclarable(string $name): bool
    {
        try {
            // A label takes the same words, and declares nothing.
            return preg_match('/^[\w\x80-\xff]+$/D', $name) && eval("$name: return true;");
        } catch (\ParseError) {
            return false;
        }
    }

    public static function indent(string $text): string
    {
        return preg_replace('/^(?=.)/m', '    ', $text);
    }

    public static function type(?\ReflectionType $type): string
    {
        if ($type instanceof \ReflectionNamedType) {
            $name = $type->getName();
            $isKeyword = $type->isBuiltin() || in_array($name, ['self', 'static', 'parent'], true);
            $isNullable = $type->allowsNull() && $name !== 'mixed' && $name !== 'null';
            return ($isNullable ? '?' : '') . ($isKeyword ? '' : '\\') . $name;
        }
        $member = static fn (\ReflectionType $member): string => $member instanceof \ReflectionIntersectionType
            ? '(' . self::type($member) . ')'
            : self::type($member);
        return implode($type instanceof \ReflectionUnionType ? '|' : '&', array_map($member, $type?->getTypes() ?? []));
    }

    /** One line of source that evaluates to the value. */
    public static function value(mixed $value): string
    {
        return match (true) {
            $value === null => 'null',
            $value === PHP_INT_MIN => '\PHP_INT_MIN',
            $value === PHP_INT_MAX => '\PHP_INT_MAX',
            is_string($value) => self::string($value),
            is_array($value) => '[' . self::elements($value) . ']',
            $value instanceof \UnitEnum => '\\' . $value::class . '::' . $value->name,
            default => var_export($value, true),
        };
    }

    /**
     * @param list<\ReflectionAttribute<object>> $attributes
     * @param string $after What follows each.
     */
    public static function attributes(array $attributes, string $after): string
    {
        $text = '';
        foreach ($attributes as $attribute) {
            $arguments = [];
            foreach ($attribute->getArguments() as $key => $value) {
                $arguments[] = (is_string($key) ? "$key: " : '') . self::value($value);
            }
            $text .= "#[\\{$attribute->getName()}" . ($arguments ? '(' . implode(', ', $arguments) . ')' : '') . "]$after";
        }
        return $text;
    }

    /** @param array<mixed> $array */
    private static function elements(array $array): string
    {
        $elements = [];
        $isList = array_is_list($array);
        foreach ($array as $key => $element) {
            $elements[] = ($isList ? '' : self::value($key) . ' => ') . self::value($element);
        }
        return implode(', ', $elements);
    }

    private static function string(string $bytes): string
    {
        if (preg_match('/^[^\x00-\x1f\x7f]*$/Du', $bytes)) {
            return var_export($bytes, true);
        }
        $escape = static fn (array $match): string => match ($match[0]) {
            "\n" => '\n',
            "\r" => '\r',
            "\t" => '\t',
            '"', '\\', '$' => "\\$match[0]",
            default => sprintf('\x%02x', ord($match[0])),
        };
        return '"' . preg_replace_callback('/[^ -~]|["\\\\$]/', $escape, $bytes) . '"';
    }
}
