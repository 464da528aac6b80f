<?php

declare(strict_types=1);

namespace Howdah\Stubs;

/** The doc comments and PHPStan types of the Rust source, under keys such as `Class::method()$param`. */
final class Docs
{
    /** @var array<string, string> */
    private array $texts;

    /** @var array<string, string> */
    private array $types;

    /** @param list<array{string, string, string}> $rows */
    public function __construct(array $rows)
    {
        // A getter and a setter have one key. The first that has a comment gives it.
        $this->texts = array_column(array_reverse(array_filter($rows, static fn (array $row): bool => $row[1] !== '')), 1, 0);
        $this->types = array_column($rows, 2, 0);
    }

    /** A tag such as `@param list<int> $x`, if it says more than the declared type. */
    public function typeTag(string $tag, string $key, ?\ReflectionType $declared, string $variable = ''): ?string
    {
        $type = $this->types[$key] ?? '';
        $saysMore = $declared ? preg_match('/[<{(-]/', $type) : $type !== '' && $type !== 'mixed';
        return $saysMore ? rtrim("$tag $type $variable") : null;
    }

    /**
     * The doc block of an item, or nothing. A tag that the author wrote takes the place of ours.
     *
     * @param list<?string> $tags
     */
    public function block(string $key, array $tags = []): string
    {
        $lines = self::lines($this->texts[$key] ?? '');
        $written = array_map(self::subject(...), $lines);
        $tags = array_filter($tags, static fn (?string $tag): bool => $tag && !in_array(self::subject($tag), $written));
        $gap = $lines && $tags && end($written) === null ? [''] : [];
        return self::comment([...$lines, ...$gap, ...$tags]);
    }

    /**
     * A comment that holds the lines, whatever is in them.
     *
     * @param list<string> $lines
     */
    public static function comment(array $lines, string $opening = '/**'): string
    {
        $lines = str_replace('*/', '*\/', preg_replace('/[\x00-\x08\x0a-\x1f\x7f]/', ' ', $lines));
        return match (count($lines)) {
            0 => '',
            1 => "$opening $lines[0] */\n",
            default => "$opening\n" . implode(array_map(static fn (string $line): string => rtrim(" * $line") . "\n", $lines)) . " */\n",
        };
    }

    /** @return list<string> The lines of a Rust doc comment, without their common margin. */
    private static function lines(string $text): array
    {
        // A block comment starts with an empty line, and may have a column of stars.
        if (preg_match('/\A\r?\n(?:[ \t]*+(?:\*[^\n]*+)?+\n)++\z/', $text)) {
            $text = preg_replace('/^[ \t]*\*/m', '', $text);
        }
        $text = preg_replace('/\A\s*\n/', '', rtrim($text));
        if ($text === '') {
            return [];
        }
        $lines = array_map(rtrim(...), explode("\n", $text));
        $margin = min(array_map(static fn (string $line): int => $line === '' ? PHP_INT_MAX : strspn($line, ' '), $lines));
        return array_map(static fn (string $line): string => substr($line, $margin), $lines);
    }

    /** What a line is a tag for: its name, and for `@param` the variable. */
    private static function subject(string $line): ?string
    {
        if (preg_match('/^@param\b.*?(\$[\w\x80-\xff]+)/', $line, $match)) {
            return "@param $match[1]";
        }
        return preg_match('/^@[\w-]+/', $line, $match) ? $match[0] : null;
    }
}
