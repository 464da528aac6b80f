<?php

declare(strict_types=1);

$object = new MyExt();
$child = new MyExt_Child();

echo 'Built ', MyExt::BUILD_DATE, ' by ', MyExt::$author, "\n";
echo 'Version: ', $object->version(), "\n";
echo 'Objects created: ', MyExt::created(), "\n";
echo $child->strtoupper('Hello from Rust'), "\n\n";
echo new ReflectionClass(MyExt_Child::class);
