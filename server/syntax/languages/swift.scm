(class_declaration declaration_kind: "struct" name: (_) @name) @struct
(class_declaration declaration_kind: "enum" name: (_) @name) @enum
(class_declaration declaration_kind: "extension" @keyword name: (_) @name) @impl
(class_declaration declaration_kind: _ @keyword name: (_) @name) @class
(protocol_declaration name: (_) @name) @interface
(typealias_declaration "typealias" @keyword . (type_identifier) @name) @type
(associatedtype_declaration "associatedtype" @keyword . (type_identifier) @name) @type
(function_declaration "func" . (simple_identifier) @name) @function
((function_declaration "func" . name: _ @name) @function (#match? @name "^[-+*/%<>=!&|^~?.]+$"))
(protocol_function_declaration "func" . (simple_identifier) @name) @function
((protocol_function_declaration "func" . name: _ @name) @function (#match? @name "^[-+*/%<>=!&|^~?.]+$"))
(init_declaration "init" @name @keyword) @constructor
(deinit_declaration "deinit" @name @keyword) @method
(subscript_declaration "subscript" @name @keyword (computed_property) @body) @method
(macro_declaration (simple_identifier) @name) @macro
((property_declaration name: (pattern) @name computed_value: (_) @body) @function (#set! keyword "var"))
(property_declaration name: (pattern) @name value: (lambda_literal) @body) @function
(source_file
  (property_declaration
    (modifiers (visibility_modifier) @_visibility) (value_binding_pattern) @keyword name: (pattern) @name) @constant
  (#any-of? @_visibility "public" "open" "package"))

[(comment) (multiline_comment)] @comment
[(multi_line_string_literal) (raw_string_literal)] @string
(import_declaration) @import
(modifiers (attribute) @decorator)

[(if_statement) (guard_statement) (for_statement) "while" (switch_entry) (catch_block) (ternary_expression)] @branch
["&&" "||" "??"] @branch
