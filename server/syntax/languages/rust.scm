(function_item name: (_) @name) @function
(function_signature_item name: (_) @name) @function
(struct_item name: (_) @name) @struct
(union_item "union" @keyword name: (_) @name) @struct
(enum_item name: (_) @name) @enum
(trait_item name: (_) @name) @trait
(type_item name: (_) @name) @type
(associated_type name: (_) @name) @type
(mod_item name: (_) @name) @module
(macro_definition name: (_) @name) @macro
(impl_item trait: (_) @implements type: (_) @name) @impl
(impl_item !trait type: (_) @name) @impl
(let_declaration pattern: (identifier) @name value: (closure_expression) @value) @function
((const_item (visibility_modifier) name: (_) @name) @constant (#set! scope "top"))
((static_item (visibility_modifier) name: (_) @name) @variable (#set! scope "top"))

[(line_comment) (block_comment)] @comment
[(string_literal) (raw_string_literal)] @string
[(use_declaration) (extern_crate_declaration)] @import
(attribute_item) @decorator

["if" "while" (for_expression) (loop_expression) (match_arm) "&&"] @branch
(binary_expression "||" @branch)
