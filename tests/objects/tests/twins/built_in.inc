<?php
class HttpFailure extends RuntimeException
{
    public function __construct(private int $status) { parent::__construct("status $status", 7); }
    public function status(): int { return $this->status; }
}

class NotFound extends HttpFailure
{
    public function __construct(private string $path) { parent::__construct(404); }
    public function path(): string { return $this->path; }
}

trait Tagged
{
    private mixed $tag;

    public function __construct(mixed $tag, mixed ...$rest) { $this->tag = $tag; if ($rest) parent::__construct(...$rest); }
    public function tag(): mixed { return $this->tag; }
    public function retag(mixed $tag): void { $this->tag = $tag; }
}

class TaggedArray extends ArrayObject
{
    use Tagged;

    public function count(): int { return parent::count() * 10; }
}

class TaggedDate extends DateTimeImmutable { use Tagged; }
class TaggedStorage extends SplObjectStorage { use Tagged; }
class TaggedRecord extends stdClass { use Tagged; }
class PlainStack extends SplStack { public static function fresh(): PlainStack { return new self; } }
