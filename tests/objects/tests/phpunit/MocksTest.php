<?php
use PHPUnit\Framework\TestCase;

final class MocksTest extends TestCase
{
    public function testMockReplacesEveryMethod(): void
    {
        $dog = $this->createMock(Dog::class);
        $dog->expects($this->once())->method('learn')->with('sit')->willReturnSelf();
        $dog->method('name')->willReturn('Mock');
        $this->assertSame('Mock', $dog->learn('sit')->name());
        $this->assertInstanceOf(Bone::class, $dog->toy());
        $this->assertSame('', $dog->describe());
    }

    public function testMockHasNoNativeState(): void
    {
        $this->expectExceptionMessage('The Animal object has not been initialized by its constructor');
        introduce($this->createStub(Animal::class));
    }

    public function testPartialMockKeepsTheRest(): void
    {
        $dog = $this->getMockBuilder(Dog::class)->setConstructorArgs(['Rex'])->onlyMethods(['name'])->getMock();
        $dog->method('name')->willReturn('Mock');
        $this->assertSame(['Mock', 'Rex'], [$dog->learn('sit')->name(), introduce($dog)]);
    }

    public function testRustCallsAMockedAbstractMethod(): void
    {
        $shape = $this->getMockBuilder(Shape::class)->setConstructorArgs(['m'])->onlyMethods(['area', 'kind', 'count'])->getMock();
        $shape->expects($this->once())->method('area')->willReturn(2.5);
        $this->assertSame('2.5 m', $shape->label());
    }

    public function testInterfacesOpaqueClassesAndExceptions(): void
    {
        $this->assertInstanceOf(HasName::class, $this->createStub(Pet::class)->rename('x'));
        $this->assertSame(7, $this->createConfiguredMock(Ticket::class, ['number' => 7])->number());
        $this->assertSame(418, $this->createConfiguredMock(NotFound::class, ['status' => 418])->status());
        $this->assertSame(Suit::Clubs, $this->createConfiguredMock(Card::class, ['turn' => Suit::Clubs])->turn());
    }
}
