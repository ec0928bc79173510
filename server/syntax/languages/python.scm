(class_definition name: (_) @name) @class
(function_definition name: (_) @name) @function
(assignment left: (identifier) @name right: (lambda) @value) @function

(comment) @comment
(string) @string
[(import_statement) (import_from_statement) (future_import_statement)] @import
(decorator) @decorator

["if" "elif" "for" "while" "except" "and" "or" (case_clause)] @branch
