(class name: [(constant) @name (scope_resolution scope: (_)? @owner name: (_) @name)]) @class
(module name: [(constant) @name (scope_resolution scope: (_)? @owner name: (_) @name)]) @module
(method name: (_) @name) @function
(singleton_method object: (constant) @owner name: (_) @name) @method
(singleton_method name: (_) @name) @method
((call method: (identifier) @_definer arguments: (argument_list . (simple_symbol) @name)) @method
  (#any-of? @_definer "define_method" "define_singleton_method"))
((assignment left: (constant) @name right: (call receiver: (constant) @_maker method: (identifier) @_new)) @class
  (#any-of? @_maker "Struct" "Class" "Data") (#any-of? @_new "new" "define"))
(assignment left: [(identifier) (constant)] @name right: (lambda) @value) @function
((assignment left: [(identifier) (constant)] @name right: (call method: (identifier) @_maker block: (_) @body)) @function
  (#any-of? @_maker "lambda" "proc"))
(program (assignment left: (constant) @name) @constant)
(module body: (body_statement (assignment left: (constant) @name) @constant))

[(comment) (uninterpreted)] @comment
[(string) (heredoc_body) (subshell) (regex) (string_array) (symbol_array)] @string
((call !receiver method: (identifier) @_loader) @import (#any-of? @_loader "require" "require_relative" "load" "autoload"))

["if" "elsif" "unless" "while" "until" "for" "when" "rescue" "&&" "||" "and" "or" (in_clause) (conditional)] @branch
