--TEST--
Each function accepts the bytes of its class, in the C locale
--FILE--
<?php
setlocale(LC_CTYPE, 'C');
foreach (get_extension_funcs('ctype') as $function) {
    $bytes = implode(array_filter(array_map('chr', range(0, 255)), $function));
    $pattern = '/[^[:' . substr($function, 6) . ':]]/';
    $same = $bytes === preg_replace($pattern, '', implode(array_map('chr', range(0, 255))));
    echo $function, ' ', strlen($bytes), ' ', json_encode([$same, $function($bytes), $function("$bytes\xff"), $function('')]), "\n";
}
?>
--EXPECT--
ctype_alnum 62 [true,true,false,false]
ctype_alpha 52 [true,true,false,false]
ctype_cntrl 33 [true,true,false,false]
ctype_digit 10 [true,true,false,false]
ctype_lower 26 [true,true,false,false]
ctype_graph 94 [true,true,false,false]
ctype_print 95 [true,true,false,false]
ctype_punct 32 [true,true,false,false]
ctype_space 6 [true,true,false,false]
ctype_upper 26 [true,true,false,false]
ctype_xdigit 22 [true,true,false,false]
