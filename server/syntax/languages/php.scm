(namespace_definition name: (_) @name) @namespace
(class_declaration name: (_) @name) @class
(interface_declaration name: (_) @name) @interface
(trait_declaration name: (_) @name) @trait
(enum_declaration name: (_) @name) @enum
(function_definition name: (_) @name) @function
(method_declaration name: (_) @name) @method
((property_declaration (property_element (variable_name (name) @name)) (property_hook_list) @body) @method
  (#set! keyword "property"))
(assignment_expression left: (variable_name (name) @name) right: [(anonymous_function) (arrow_function)] @value) @function
(program (const_declaration (const_element . (name) @name) @constant))
((function_call_expression function: (name) @_definer arguments: (arguments . (argument) @name)) @constant
  (#eq? @_definer "define") (#match? @name "^[\"'][A-Za-z0-9_]+[\"']$") (#set! scope "top"))

(comment) @comment
[(string) (encapsed_string) (heredoc) (nowdoc) (text)] @string
[(namespace_use_declaration) "require" "require_once" "include" "include_once"] @import
(attribute_list) @decorator

["if" "elseif" "for" "foreach" "while" "catch" "&&" "||" "and" "or" "??"] @branch
[(case_statement) (match_conditional_expression) (conditional_expression)] @branch
