(abstract_class_declaration name: (_) @name) @class
(interface_declaration name: (_) @name) @interface
(type_alias_declaration name: (_) @name) @type
(enum_declaration name: (_) @name) @enum
(internal_module name: (_) @name) @namespace
(module name: (_) @name) @module
(ambient_declaration "global" @name (statement_block) @body) @module
(function_signature name: (_) @name) @function
(method_signature name: (_) @name) @method
(abstract_method_signature name: (_) @name) @method

(public_field_definition
  name: (_) @name
  value: [(arrow_function) (function_expression) (generator_function)] @value) @method
((public_field_definition
  name: (_) @name
  value: (call_expression function: (_) @_wrapper arguments: (arguments . [(arrow_function) (function_expression)] @value))) @method
  (#match? @_wrapper "FUNCTION_WRAPPERS"))
(variable_declarator
  name: (identifier) @name
  value: [
    (as_expression . [(function_expression) @value (parenthesized_expression [(arrow_function) (function_expression)] @value)])
    (satisfies_expression . (parenthesized_expression [(arrow_function) (function_expression)] @value))
  ]) @function
(export_statement (ambient_declaration (lexical_declaration "const" (variable_declarator name: (identifier) @name) @constant)))
