--TEST--
serialize() keeps all state or is refused, and bad data is an error
--FILE--
<?php
require __DIR__ . '/../../support/twin.inc';

#[AllowDynamicProperties]
class Joint extends Account {
    private int $private = 0;
    protected $protected;
    public $self;
    public function fill(): static { [$this->private, $this->protected, $this->self, $this->dynamic] = [1, 2, $this, 3]; return $this; }
}
class Lazy extends Account { public function __construct() {} }
$data = fn (string $class, array $data) => unserialize('O:' . strlen($class) . ":\"$class\"" . substr(serialize($data), 1));

show_all([
    'form' => fn () => serialize(new Account('ann', 5)),
    'round trip' => fn () => [$copy = unserialize(serialize(new Account('ann', 5))), $copy->owner, $copy == new Account('ann', 5)],
    'layers' => fn () => [($copy = unserialize(serialize(new Savings(0.5)))) == new Savings(0.5), $copy == new Savings(1)],
    'subclass' => function () {
        $copy = unserialize(serialize((new Joint('ann', 5))->fill()));
        $isSame = $copy->self === $copy;
        $copy->self = null;
        return [$isSame, (array) $copy];
    },
    'by hand' => fn () => unserialize(serialize(new Token('t')))->text(),
    'no state' => fn () => [$copy = unserialize(serialize(new Word('a'))), $copy == new Word('A')],
    'refused' => fn () => serialize(new Version(1)),
    'child refused' => fn () => serialize(new Loan('ann', 1)),
    'input refused' => fn () => $data('Version', []),
    'not constructed' => fn () => serialize(new Lazy()),
    'too short' => fn () => $data('Account', []),
    'wrong keys' => fn () => $data('Account', ['a' => 1, 'b' => 2]),
    'wrong state' => fn () => $data('Account', [['balance' => -1], []]),
    'missing field' => fn () => $data('Account', [[], []]),
    'no properties' => fn () => $data('Account', [['balance' => 1], 1]),
    'wrong property' => fn () => $data('Account', [['balance' => 1], ['owner' => []]]),
    'foreign property' => fn () => $data('Account', [['balance' => 1], ["\0Other\0x" => 1]]),
    'wrong by hand' => fn () => $data('Token', [[]]),
]);
?>
--EXPECT--
form: "O:7:\"Account\":2:{i:0;a:2:{s:7:\"balance\";i:5;s:5:\"owner\";s:3:\"ann\";}i:1;a:1:{s:5:\"owner\";s:3:\"ann\";}}"
round trip: [{"balance":5,"owner":"ann"},"ann",true]
layers: [true,false]
subclass: [true,{"owner":"ann","\u0000Joint\u0000private":1,"\u0000*\u0000protected":2,"self":null,"dynamic":3}]
by hand: "t"
no state: [{"text":"a"},true]
refused: Exception: Serialization of 'Version' is not allowed
child refused: Exception: Serialization of 'Loan' is not allowed
input refused: Exception: Unserialization of 'Version' is not allowed
not constructed: Error: The Account object has not been initialized by its constructor
too short: Exception: Invalid serialization data for Account object: expected a list of 2 elements
wrong keys: Exception: Invalid serialization data for Account object: expected a list of 2 elements
wrong state: Exception: Invalid serialization data for Account object: the state at ["balance"] must be between 0 and 4294967295
missing field: Exception: Invalid serialization data for Account object: the state must have the key "balance"
no properties: Exception: Invalid serialization data for Account object: the last element must be an array
wrong property: TypeError: Cannot assign array to property Account::$owner of type string
foreign property: Exception: Cannot restore Other::$x in an object of class Account
wrong by hand: TypeError: Value at [0] must be of type string, array given
