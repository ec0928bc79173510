; What JavaScript and TypeScript share.

(class_declaration name: (_) @name) @class
(function_declaration name: (_) @name) @function
(generator_function_declaration name: (_) @name) @function
(method_definition name: (_) @name) @method

(variable_declarator
  name: (identifier) @name
  value: [(arrow_function) (function_expression) (generator_function)] @value) @function
(variable_declarator name: (identifier) @name value: (class) @value) @class
(pair key: (_) @name value: [(arrow_function) (function_expression) (generator_function)] @value) @method

(export_statement declaration: (lexical_declaration (variable_declarator name: (identifier) @name) @constant))

(comment) @comment
(template_string) @string
(import_statement) @import
(export_statement !declaration) @export
(decorator) @decorator

["if" "for" "while" "case" "catch" "&&" "||" "??" "&&=" "||=" "??="] @branch
(ternary_expression "?" @branch)
