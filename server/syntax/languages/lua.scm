(function_declaration
  name: [
    (identifier) @name
    (dot_index_expression table: [(identifier) @owner (dot_index_expression field: (_) @owner)] field: (_) @name)
    (method_index_expression table: [(identifier) @owner (dot_index_expression field: (_) @owner)] method: (_) @name)]) @function
(assignment_statement
  (variable_list . [
    (identifier) @name
    (dot_index_expression table: [(identifier) @owner (dot_index_expression field: (_) @owner)] field: (_) @name)
    (bracket_index_expression table: [(identifier) @owner (dot_index_expression field: (_) @owner)] field: (string) @name)
    (dot_index_expression table: (function_call) field: (_) @name)
    (bracket_index_expression field: (identifier)) @name])
  (expression_list . (function_definition) @value)) @function
(field name: [(identifier) (string) (dot_index_expression)] @name value: (function_definition) @value) @function
(chunk
  (assignment_statement
    (variable_list . [(identifier) @name (dot_index_expression table: (identifier) @owner field: (_) @name)])) @constant
  (#match? @name "^[A-Z][A-Z0-9_]+$"))

(comment) @comment
(string) @string
((function_call name: (identifier) @_loader) @import (#eq? @_loader "require"))

["if" "elseif" "for" "while" "repeat" "and" "or"] @branch
