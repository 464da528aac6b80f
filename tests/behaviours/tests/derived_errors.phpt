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
], 'Hooked', 'Overloaded');
?>
--EXPECT--
==: LogicException: no label
<: LogicException: no label
== in Rust: LogicException: no label
clone in Rust: LogicException: no label
