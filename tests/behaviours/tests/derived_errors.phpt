--TEST--
What reading a property throws inside a derived trait reaches the script
--FILE--
<?php
require __DIR__ . '/../../support/twin.inc';

class Overloaded extends Version {
    public function __construct() { parent::__construct(1); unset($this->label); }
    public function __get($name) { throw new LogicException('no label'); }
}
eval(PHP_VERSION_ID < 80400 ? 'class Hooked extends Overloaded {}' : <<<'PHP'
    class Hooked extends Version {
        public string $label { get { throw new LogicException('no label'); } set {} }
        public function __construct() { parent::__construct(1); }
    }
    PHP);

show_all([
    '==' => fn ($class) => new $class() == new $class(),
    '<' => fn ($class) => new $class() < new $class(),
    '== in Rust' => fn ($class) => versions_equal(new $class(), new $class(), 'var_dump'),
    'clone in Rust' => fn ($class) => (new $class())->copy(),
    'Debug' => fn ($class) => (string) new $class(),
    'Display' => fn ($class) => (new $class())->label(),
], 'Hooked', 'Overloaded');

$binary = new Version(1);
$binary->label = "\xff";
show_all([
    'clone' => fn () => bin2hex((clone $binary)->label),
    'clone in Rust' => fn () => $binary->copy(),
    'Debug' => fn () => (string) $binary,
    'Display' => fn () => $binary->label(),
]);
?>
--EXPECT--
==: LogicException: no label
<: LogicException: no label
== in Rust: LogicException: no label
clone in Rust: LogicException: no label
Debug: LogicException: no label
Display: LogicException: no label
clone: "ff"
clone in Rust: Error: Cannot use the copy of a Prop whose value could not be read
Debug: "v1<unreadable>"
Display: ValueError: Property Version::$label must be valid UTF-8
