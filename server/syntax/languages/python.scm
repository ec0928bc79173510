(class_definition name: (_) @name) @class
(function_definition name: (_) @name) @function
(type_alias_statement . (type [(identifier) @name (generic_type . (identifier) @name)])) @type
(assignment left: [(identifier) @name (attribute attribute: (_) @name)] right: (lambda) @value) @function
; A module exports every name without an underscore in front, and capitals mark a constant.
((module (expression_statement (assignment left: (identifier) @name) @constant)) (#match? @name "^[A-Z][A-Z0-9_]+$"))

(comment) @comment
(string) @string
[(import_statement) (import_from_statement) (future_import_statement)] @import
(decorator) @decorator

["if" "elif" "for" "while" "except" "and" "or" (case_clause)] @branch
