(module_declaration [(module_ansi_header name: (_) @name) (module_nonansi_header name: (_) @name)]) @module
(interface_declaration [(interface_ansi_header name: (_) @name) (interface_nonansi_header name: (_) @name)]) @interface
((program_declaration [(program_ansi_header name: (_) @name) (program_nonansi_header name: (_) @name)]) @module
  (#set! keyword "program"))
((udp_declaration [(udp_ansi_declaration . (simple_identifier) @name) (udp_nonansi_declaration . (simple_identifier) @name)]) @module
  (#set! keyword "primitive"))
((package_declaration name: (_) @name) @namespace (#set! keyword "package"))
(class_declaration name: (_) @name) @class
(interface_class_declaration name: (_) @name) @interface
(function_body_declaration (class_scope (class_type) @owner)? name: (_) @name) @function
((task_body_declaration (class_scope (class_type) @owner)? name: (_) @name) @function (#set! keyword "task"))
(class_constructor_declaration (class_scope (class_type) @owner)? "new" @name) @constructor
(type_declaration (data_type) type_name: (_) @name) @type
(text_macro_definition (text_macro_name . (_) @name)) @macro

; A process has no name but its keyword.
((always_construct (always_keyword) @name @keyword) @function)
((initial_construct "initial" @name @keyword) @function)
((final_construct "final" @name @keyword) @function)

[(one_line_comment) (block_comment)] @comment
(quoted_string) @string
[(include_compiler_directive) (package_import_declaration)] @import
(attribute_instance) @decorator

["if" "for" "foreach" "while" "repeat" "&&" "||" (case_item) (conditional_expression)] @branch
