"characters.py module: Form = Literal['XXNFCXX', 'NFD', 'NFKC', 'NFKD']": Form is only an annotation.
"characters.py module: Form = Literal['nfc', 'NFD', 'NFKC', 'NFKD']": Form is only an annotation.
"characters.py module: Form = Literal['NFC', 'XXNFDXX', 'NFKC', 'NFKD']": Form is only an annotation.
"characters.py module: Form = Literal['NFC', 'nfd', 'NFKC', 'NFKD']": Form is only an annotation.
"characters.py module: Form = Literal['NFC', 'NFD', 'XXNFKCXX', 'NFKD']": Form is only an annotation.
"characters.py module: Form = Literal['NFC', 'NFD', 'nfkc', 'NFKD']": Form is only an annotation.
"characters.py module: Form = Literal['NFC', 'NFD', 'NFKC', 'XXNFKDXX']": Form is only an annotation.
"characters.py module: Form = Literal['NFC', 'NFD', 'NFKC', 'nfkd']": Form is only an annotation.
"characters.py module: Form = None": Form is only an annotation.
"lossless.py module: _NUMBER = '\\\\p{ND}+(?:[.,]\\\\p{ND}+)*'": regex ignores the case of a category's name.
"lossless.py module: _NUMBER = '\\\\p{nd}+(?:[.,]\\\\p{nd}+)*'": regex ignores the case of a category's name.
"lossless.py module: _OTHER = '.\\\\p{m}*'": regex ignores the case of a category's name.
"lossless.py module: _WORD = \"\\\\p{l}(?:\\\\p{l}|\\\\p{m}|['’](?=\\\\p{l}))*\"": regex ignores the case of a category's name.
"lossless.py module: _WHITESPACE = '[\\\\s\\\\x1C-\\\\x1F]+'": Hexadecimal digits mean the same in either case.
