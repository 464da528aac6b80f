--TEST--
Prop fields beside Rust state, and fields that are assigned to or moved away
--FILE--
<?php
require __DIR__ . '/outcome.inc';
use Core\{Note, Tag};
echo implode('', (new ReflectionClass(Note::class))->getProperties());
$note = new Note('text');
show(fn () => $note->summary());
$note->title = 'Title';
$note->next = new Note('other');
show(fn () => [$note->edit('!'), $note->bodyText, $note->summary()]);
show(fn () => [$note->assignTitle('Assigned'), $note->title]);
show(fn () => [$note->swapFields(), $note->summary()]);
show(fn () => [$note->replaceSelf(), $note->summary(), $note->next]);
$note->title = "\xff";
show(fn () => $note->summary());

echo "A field that was moved away outlives its object:\n";
$note->title = 'kept';
$note->takeTitle();
show(fn () => $note->summary());
unset($note);
$filler = new Note('filler');
show(fn () => Note::readTaken());
$tag = new Tag;
$tag->takeName('new');
show(fn () => $tag->name);
unset($tag);
show(fn () => Note::readTaken());
?>
--EXPECTF--
Property [ public string $title = 'untitled' ]
Property [ public string $bodyText ]
Property [ private float $stars = 1%S ]
Property [ public ?Core\Note $next%S ]
"untitled: text (1, 0 edits)"
[null,"text!","Title: text! (1, 1 edits)"]
[null,"Assigned"]
[null,"text!: Assigned (1, 1 edits)"]
[null,"text!: replaced (1, 0 edits)",null]
ValueError: Property Core\Note::$title must be valid UTF-8
A field that was moved away outlives its object:
"kept: replaced (1, 0 edits)"
Error: Cannot use a Prop that belongs to no object and has no value
"new"
Error: Cannot use a Prop that belongs to no object and has no value
