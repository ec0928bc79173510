; What JavaScript and TypeScript share.

(class_declaration name: (_) @name) @class
(function_declaration name: (_) @name) @function
(generator_function_declaration name: (_) @name) @function
(method_definition name: (_) @name) @method

; Variables and properties that hold a function or a class.
(variable_declarator
  name: (identifier) @name
  value: [
    (arrow_function) @value
    (function_expression) @value
    (generator_function) @value
    (parenthesized_expression . [(arrow_function) (function_expression)] @value)
  ]) @function
(variable_declarator name: (identifier) @name value: (class) @value) @class
(pair key: (_) @name value: [(arrow_function) (function_expression) (generator_function)] @value) @method
((variable_declarator
  name: (identifier) @name
  value: (call_expression
    function: (_) @_wrapper
    arguments: (arguments . [(arrow_function) (function_expression) (generator_function)] @value))) @function
  (#match? @_wrapper "FUNCTION_WRAPPERS"))

(assignment_expression
  left: (member_expression
    object: (member_expression object: (_) @owner property: (_) @_prototype)
    property: (_) @name)
  right: [(arrow_function) (function_expression) (generator_function)] @value
  (#eq? @_prototype "prototype")) @method
(assignment_expression
  left: (member_expression object: (identifier) @owner property: (_) @name)
  right: [(arrow_function) (function_expression) (generator_function)] @value
  (#match? @owner "^[A-Z]")) @method
(assignment_expression
  left: [(identifier) @name (member_expression property: (_) @name)]
  right: [(arrow_function) (function_expression) (generator_function)] @value) @function
(assignment_expression left: [(identifier) @name (member_expression property: (_) @name)] right: (class) @value) @class

(export_statement "default" @name value: [(arrow_function) (function_expression) (generator_function)] @value) @function
(export_statement "default" @name value: (class) @value) @class
(return_statement (function_expression name: (_) @name) @function)
(return_statement (class name: (_) @name) @class)

(export_statement
  declaration: (lexical_declaration
    "const"
    (variable_declarator
      name: [(identifier) @name (object_pattern (shorthand_property_identifier_pattern) @name)]) @constant))
((program (lexical_declaration "const" (variable_declarator name: (identifier) @name) @constant))
  (#set! scope "exported"))
(export_statement (export_clause (export_specifier name: (identifier) @exported)) !source)
(export_statement value: (identifier) @exported)

(comment) @comment
(template_string) @string
(import_statement) @import
((variable_declarator value: (call_expression function: (identifier) @_callee arguments: (arguments . (string)))) @import
  (#eq? @_callee "require"))
(export_statement !declaration) @export
(decorator) @decorator

["if" "for" "while" "case" "catch" "&&" "||" "??" "&&=" "||=" "??="] @branch
(ternary_expression "?" @branch)
