(class_definition name: (_) @name) @class
(object_definition "object" @keyword name: (_) @name) @class
(trait_definition name: (_) @name) @trait
(enum_definition name: (_) @name) @enum
(package_object "package" @keyword name: (_) @name) @module
(package_clause "package" @keyword name: (_) @name body: (_)) @namespace
(type_definition name: (_) @name) @type
(function_definition name: (_) @name) @function
(function_declaration name: (_) @name) @function
(given_definition "given" @keyword name: (_) @name) @class
(given_definition "given" @keyword !name return_type: (_) @name) @impl
(extension_definition "extension" @keyword parameters: (parameters . (parameter type: (_) @name))) @impl
(val_definition pattern: (identifier) @name value: (lambda_expression)) @function
(compilation_unit (val_definition (modifiers (access_modifier)) pattern: (identifier) @ignore))
(compilation_unit (val_definition "val" @keyword pattern: (identifier) @name) @constant)

[(comment) (block_comment)] @comment
[(string) (interpolated_string)] @string
(import_declaration) @import
(export_declaration) @export
(annotation) @decorator

["if" "while" (for_expression) (case_clause)] @branch
((operator_identifier) @branch (#any-of? @branch "&&" "||"))
