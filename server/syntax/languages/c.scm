; C, and the part of C++ that it shares. A declarator's wrappers extend it to its whole statement.
((function_declarator declarator: (identifier) @name) @function (#set! scope "top"))
(function_declarator declarator: (parenthesized_declarator (pointer_declarator (field_identifier) @name))) @method
((function_declarator declarator: (parenthesized_declarator . (identifier) @name)) @function (#set! scope "top"))
(struct_specifier name: (type_identifier) @name body: (_)) @struct
(union_specifier "union" @keyword name: (_) @name body: (_)) @struct
(enum_specifier name: (_) @name body: (_)) @enum
(type_definition type: (struct_specifier !name body: (_) @body) declarator: (type_identifier) @name) @struct
(type_definition type: (enum_specifier !name body: (_) @body) declarator: (type_identifier) @name) @enum
(type_definition
  type: [(struct_specifier body: (_) @body) (union_specifier body: (_) @body) (enum_specifier body: (_) @body)]
  declarator: (type_identifier) @name) @type
(type_definition declarator: [(type_identifier) (primitive_type)] @name) @type
(pointer_declarator declarator: (type_identifier) @name) @type
(array_declarator declarator: (type_identifier) @name) @type
(function_declarator declarator: (type_identifier) @name) @type
(parenthesized_declarator (type_identifier) @name) @type
(preproc_def name: (_) @name value: (_)? @body) @macro
(preproc_function_def name: (_) @name value: (_)? @body) @macro
((declaration (type_qualifier) @_qualifier declarator: (init_declarator declarator: (identifier) @name)) @constant @_whole
  (#any-of? @_qualifier "const" "constexpr") (#not-match? @_whole "^static") (#set! scope "top"))

(comment) @comment
(string_literal) @string
(preproc_include) @import
(attribute_declaration) @decorator

["if" "for" "while" "case" (conditional_expression)] @branch
(binary_expression ["&&" "||"] @branch)
