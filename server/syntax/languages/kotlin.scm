(class_declaration "interface" name: (_) @name (class_body)? @body) @interface
(class_declaration name: (_) @name (enum_class_body) @body) @enum
(class_declaration name: (_) @name (class_body)? @body) @class
(object_declaration "object" @keyword name: (_) @name (class_body)? @body) @class
((companion_object name: (_) @name (class_body)? @body) @class (#set! keyword "companion"))
((companion_object "object" @name !name (class_body)? @body) @class (#set! keyword "companion"))
(type_alias "typealias" @keyword type: (_) @name) @type
(function_declaration [(user_type) (nullable_type)] @owner . name: (_) @name (function_body)? @body) @function
(function_declaration name: (_) @name (function_body)? @body) @function
(secondary_constructor "constructor" @name (block)? @body) @constructor
(property_declaration (variable_declaration . (identifier) @name) [(lambda_literal) (anonymous_function)] @body) @function
(property_declaration ["val" "var"] @keyword (variable_declaration . (identifier) @name) [(getter) (setter)] @body) @function
(source_file
  (property_declaration (modifiers) @_modifiers (variable_declaration . (identifier) @ignore))
  (#match? @_modifiers "private"))
(source_file (property_declaration "val" @keyword (variable_declaration . (identifier) @name)) @constant)

[(line_comment) (block_comment)] @comment
(multiline_string_literal) @string
(import) @import
[(annotation) (file_annotation)] @decorator

["if" "for" "while" (when_entry) (catch_block) "&&" "||" "?:"] @branch
