(function_definition name: (_) @name) @function
((declaration_command ["export" "readonly"] (variable_assignment name: (variable_name) @name)) @constant
  (#set! scope "top"))

(comment) @comment
[(string) (raw_string) (ansi_c_string) (heredoc_redirect)] @string
((command_name) @import (#any-of? @import "source" "."))

["if" "elif" "for" "while" "until" "&&" "||" (case_item)] @branch
