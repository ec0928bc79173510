(namespace_declaration name: (_) @name) @namespace
(file_scoped_namespace_declaration name: (_) @name) @namespace
(class_declaration name: (_) @name) @class
(record_declaration "record" @keyword name: (_) @name) @class
(struct_declaration name: (_) @name) @struct
; The mask makes an interface of an extension block.
((interface_declaration "interface" @keyword name: (_) @name) @impl (#match? @name "^_+$"))
(interface_declaration name: (_) @name) @interface
(enum_declaration name: (_) @name) @enum
(delegate_declaration "delegate" @keyword name: (_) @name) @type
(method_declaration name: (_) @name) @method
(local_function_statement name: (_) @name) @function
(constructor_declaration name: (_) @name) @constructor
((destructor_declaration name: (_) @name) @method (#set! keyword "destructor"))
(operator_declaration "operator" @keyword operator: _ @name) @method
(conversion_operator_declaration "operator" @keyword type: (_) @name) @method
((indexer_declaration "this" @name [(accessor_list) (arrow_expression_clause)] @body) @method (#set! keyword "indexer"))
((property_declaration
  name: (_) @name [(arrow_expression_clause) (accessor_list (accessor_declaration body: (_)))] @body) @method
  (#set! keyword "property"))
(event_declaration "event" @keyword name: (_) @name (accessor_list) @body) @method
(variable_declarator name: (_) @name [(lambda_expression) (anonymous_method_expression)] @value) @function

(comment) @comment
[(verbatim_string_literal) (raw_string_literal) (interpolated_string_expression)] @string
(using_directive) @import
(attribute_list) @decorator

["if" "for" "foreach" "while" "case" "catch" "&&" "||" "??" (conditional_expression) (switch_expression_arm)] @branch
