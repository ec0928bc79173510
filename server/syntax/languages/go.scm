(function_declaration name: (_) @name) @function
(method_declaration receiver: (parameter_list (parameter_declaration type: (_) @owner)) name: (_) @name) @method
(method_elem name: (_) @name) @method
(type_spec name: (_) @name type: (struct_type)) @struct
(type_spec name: (_) @name type: (interface_type)) @interface
(type_spec name: (_) @name) @type
(type_alias name: (_) @name) @type
(var_spec name: (identifier) @name value: (expression_list . (func_literal) @value)) @function
(short_var_declaration
  left: (expression_list . (identifier) @name)
  right: (expression_list . (func_literal) @value)) @function
(keyed_element . (literal_element (identifier) @name) (literal_element (func_literal) @value)) @function
((const_spec (identifier) @name) @constant (#match? @name "^[^a-z_]") (#set! scope "top"))
((var_spec (identifier) @name) @variable (#match? @name "^[^a-z_]") (#set! scope "top"))
((var_spec name: (identifier) @name value: (expression_list . (call_expression) @_wrapped)) @variable
  (#match? @_wrapped "[(, ]func ?[(]") (#set! scope "top"))

(comment) @comment
(raw_string_literal) @string
[(import_declaration) (import_spec)] @import

["if" "for" "case" "&&" "||"] @branch
