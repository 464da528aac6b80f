<?php
// The extension's classes, written in PHP.

interface MyExt_Interface
{
    public function version(): string;
}

class MyExt implements MyExt_Interface
{
    const BUILD_DATE = "2017-08-09 14:48";

    protected string $version = "1.0.0";
    public static string $author = "howdah";
    protected static int $instances = 0;

    public function __construct()
    {
        self::$instances++;
        $this->version = "1.0.1";
    }

    public static function created(): int { return self::$instances; }
    public function strtolower(string $string): string { return strtolower($string); }
    public function strtoupper(string $string): string { return strtoupper($string); }
    public function version(): string { return $this->version; }
}

final class MyExt_Child extends MyExt
{
}
