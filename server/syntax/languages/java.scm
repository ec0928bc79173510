(class_declaration name: (_) @name) @class
(record_declaration "record" @keyword name: (_) @name) @class
(interface_declaration name: (_) @name) @interface
(annotation_type_declaration "@interface" @keyword name: (_) @name) @interface
(enum_declaration name: (_) @name) @enum
(module_declaration name: (_) @name) @module
(method_declaration name: (_) @name) @method
(annotation_type_element_declaration name: (_) @name) @method
(constructor_declaration name: (_) @name) @constructor
(compact_constructor_declaration name: (_) @name) @constructor
(variable_declarator name: (_) @name value: (lambda_expression) @value) @function

[(line_comment) (block_comment)] @comment
(string_literal) @string
(import_declaration) @import
[(annotation) (marker_annotation)] @decorator

["if" "for" "while" "case" "catch" "&&" "||" (ternary_expression)] @branch
