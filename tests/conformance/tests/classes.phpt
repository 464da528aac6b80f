--TEST--
Methods, constants, parents and interfaces, declared in any order
--FILE--
<?php
require __DIR__ . '/outcome.inc';
use Core\{Account, Aligned, Collection, Labelled, Savings};
foreach ([Account::class, Collection::class] as $name) {
    foreach ((new ReflectionClass($name))->getMethods() as $method) {
        if ($method->class !== $name) continue;
        $parameters = array_map(fn ($p) => "{$p->getType()} \$$p->name", $method->getParameters());
        echo implode(' ', Reflection::getModifierNames($method->getModifiers())), " $method->name(", implode(', ', $parameters), ')',
            $method->hasReturnType() ? ": {$method->getReturnType()}" : '', "\n";
    }
}
class Overdrawn extends Account {
    function reset() { $this->resetToFloor(); return [self::FLOOR, $this->label()]; }
}
show(fn () => [(new Savings(openingBalance: 5))->label(), Savings::rate(), Savings::CURRENCY, Savings::empty()::class]);
show(fn () => [new Savings instanceof Labelled, array_keys(class_implements(Collection::class)), Collection::LIMIT]);
show(fn () => (new Core\Elsewhere\Account)->balance());
show(fn () => (new Overdrawn)->reset());
show(fn () => (new Account)->resetToFloor());
show(fn () => (new Account)->secret());
show(fn () => Account::FLOOR);
show(fn () => [(new Account(1))->isRicherThan(), (new Account(1))->isRicherThan(new Savings(2))]);
show(fn () => (new Account)->isRicherThan(new Core\Elsewhere\Account));
show(fn () => array_unique(array_map(fn ($object) => $object->isIntact(), array_map(fn () => new Aligned, range(1, 50)))));
?>
--EXPECT--
public __construct(int $openingBalance)
public static empty(): Core\Account
final public balance(): int
protected resetToFloor(): void
private secret(): void
public takeFrom(Core\Account $other): void
public isRicherThan(?Core\Account $other): bool
public rename(string $name): int
public whileReading(callable $f): void
public whileWriting(callable $f): void
public whileFree(callable $f): int
public label(): string
abstract public firstItem(?int $orElse): ?int
abstract public static create(): Core\Collection
["5 EUR",0.25,"EUR","Core\\Account"]
[true,["Core\\Labelled","Countable"],3]
-1
[-100,"-100 EUR"]
Error: Call to protected method Core\Account::resetToFloor() from global scope
Error: Call to private method Core\Account::secret() from global scope
Error: Cannot access protected constant Core\Account::FLOOR
[true,false]
TypeError: Core\Account::isRicherThan(): Argument #1 ($other) must be of type ?Core\Account, Core\Elsewhere\Account given
[true]
