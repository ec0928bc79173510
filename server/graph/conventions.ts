// How languages differ in finding what a name means. The graph asks this table, and never which language it has.
import { familyOf } from "./families.ts";

export interface Conventions {
  // Modules and packages.
  /** An import sees only what a file exports. */
  readonly hasExports?: boolean;
  /** A file is imported or included by the end of its path. */
  readonly foundByBase?: boolean;
  /** A folder is a module with or without a file of its own, or else one package of all its files. */
  readonly folders?: "modules" | "packages";
  /** How a package or namespace sees those inside it: not at all, or only by their full names. Else they are in scope. */
  readonly innerSpaces?: "none" | "qualified";
  /** A wildcard import of a type brings its own members, and not those that it gains elsewhere. */
  readonly importsOwnMembers?: boolean;

  // Names.
  /** A variable may hold a class, and so stand where a type does. */
  readonly typesAreValues?: boolean;
  /** A field and a method may share a name. */
  readonly fieldsAreApart?: boolean;
  /** A field that a class and its base both set is one field. */
  readonly fieldsAreShared?: boolean;
  /** A bare name cannot be a method. */
  readonly needsReceiver?: boolean;
  /** A condition picks among a name's definitions and imports: at run time, where variables have no part in it, or when building. */
  readonly versions?: "running" | "building";
  /** Files for different platforms may define a name as a struct here and an alias there. */
  readonly typeKindsAreOne?: boolean;
  /** A second function of one name replaces the first, and is no further clause of it. */
  readonly redefinesFunctions?: boolean;
  /** A function or variable may be declared in one place and defined in another. */
  readonly hasPrototypes?: boolean;
  /** A type may be declared in several parts. */
  readonly reopensTypes?: boolean;
  /** A receiver that no scope has is surely a library's, or may be ours. Else it is ours only if a symbol has its name. */
  readonly unboundReceivers?: "library" | "unknown";
  /** A name in capitals is a variable, which a macro may have declared, and never a library's type. */
  readonly capitalsAreValues?: boolean;
  /** A receiver without a written type is normal, so a method may be guessed from its name. */
  readonly guessesMethods?: boolean;

  // Calls.
  /** Functions of one name are told apart by their arguments. Unless `hiding`, those of the bases compete too. */
  readonly overloads?: "hiding" | "inherited";
  /** The count of arguments is exact, and nothing converts to a class by itself. */
  readonly exactArguments?: boolean;
  /** Every object has methods that hide those of the classes around it, and a private method is not inherited. */
  readonly implicitMethods?: boolean;
  /** The method that runs when an instance is called, if it is not `__call__`. */
  readonly callOperator?: string;
  /** Calling a type converts to it. */
  readonly callsConvert?: boolean;
  /** Every assignment is followed, so a variable that is given a new object holds exactly that class. */
  readonly followsAssignments?: boolean;

  // Inheritance.
  /** A class and its instances each inherit methods of their own, and a function has a library's. */
  readonly hasSides?: boolean;
  /** The first base with a name wins, even a library's. */
  readonly basesAreOrdered?: boolean;
  /** Types embed others, of which the least deep wins, and implement every interface whose methods they have. */
  readonly isStructural?: boolean;
  /** A block of methods implements one trait, and yields to the type's own methods. */
  readonly hasTraitBlocks?: boolean;
  /** A list of bases says which are implemented. */
  readonly statesImplements?: boolean;
  /** Members, or bases too, may be added to a type outside its declaration. */
  readonly extensions?: "members" | "bases";
  /** The same goes for a library's types. */
  readonly extendsLibraries?: boolean;
  /** Such a member takes its receiver as its first parameter. */
  readonly receiverIsParameter?: boolean;

  // Libraries.
  /** A library can give the project's types only through type arguments. */
  readonly librariesAreClosed?: boolean;
  /** A loop over a map yields its keys. */
  readonly iteratesKeys?: boolean;
  /** Members are found through pointers, guards and `Deref`, and copies may be derived. */
  readonly dereferences?: boolean;
  /** A library's generic type may pass on the members of its argument. */
  readonly hasSmartPointers?: boolean;

  // What the search by word may take as proved.
  /** Any object may hold or be given any member, and a name may be put together from strings. */
  readonly isDynamic?: boolean;
  /** Nothing checks a written type, and a method that is read from its object can be called later. */
  readonly isDuckTyped?: boolean;
  /** A class need not name an interface or header to be called through it. */
  readonly implementsUnnamed?: boolean;
  /** An object that has this method decides what a field that holds it reads as. */
  readonly descriptorMethod?: string;
  /** A library's class may be opened again and given methods. */
  readonly reopensLibraries?: boolean;
  /** An extension of anything but a class may be of a library's type. */
  readonly extendsProtocols?: boolean;
  /** An argument is named by `name=value`. */
  readonly keywordArguments?: boolean;
  /** The language calls the methods whose names start with `__`. */
  readonly hasMetamethods?: boolean;
  /** `super` alone calls the method that one overrides. */
  readonly bareSuper?: boolean;

  // Others.
  /** Only the lexical scorer has read it, so its symbols are less sure and it has no family. */
  readonly isUnparsed?: boolean;
  /** A filter for this language admits these too. */
  readonly variants?: readonly string[];
  /** A function's first string documents it. */
  readonly hasDocstrings?: boolean;
  /** A route that is written `/` ends its prefix with a slash. */
  readonly routesKeepSlash?: boolean;
  /** Connecting a net to a port drives one of the two. */
  readonly hasPorts?: boolean;
}

const DYNAMIC: Conventions = { isDynamic: true, guessesMethods: true, followsAssignments: true, fieldsAreShared: true };
const JAVASCRIPT: Conventions = {
  ...DYNAMIC,
  hasExports: true,
  typesAreValues: true,
  needsReceiver: true,
  redefinesFunctions: true,
  hasSides: true,
  implementsUnnamed: true,
  statesImplements: true,
  extensions: "members",
};
const TYPESCRIPT: Conventions = { ...JAVASCRIPT, guessesMethods: false };
const C: Conventions = {
  capitalsAreValues: true,
  implementsUnnamed: true,
  foundByBase: true,
  redefinesFunctions: true,
  hasPrototypes: true,
  extensions: "members",
};
const JVM: Conventions = {
  innerSpaces: "qualified",
  unboundReceivers: "library",
  overloads: "inherited",
  extensions: "members",
};
const INCLUDES: Conventions = { foundByBase: true };

const CONVENTIONS: Readonly<Record<string, Conventions>> = {
  javascript: JAVASCRIPT,
  typescript: { ...TYPESCRIPT, variants: ["tsx"] },
  tsx: TYPESCRIPT,
  python: {
    ...DYNAMIC,
    isDuckTyped: true,
    descriptorMethod: "__get__",
    foundByBase: true,
    folders: "modules",
    typesAreValues: true,
    needsReceiver: true,
    versions: "running",
    basesAreOrdered: true,
    implementsUnnamed: true,
    keywordArguments: true,
    hasDocstrings: true,
    routesKeepSlash: true,
    iteratesKeys: true,
  },
  ruby: {
    ...DYNAMIC,
    foundByBase: true,
    typesAreValues: true,
    fieldsAreApart: true,
    reopensTypes: true,
    reopensLibraries: true,
    bareSuper: true,
  },
  php: { ...DYNAMIC, hasMetamethods: true, foundByBase: true, fieldsAreApart: true, needsReceiver: true },
  lua: {
    ...DYNAMIC,
    hasMetamethods: true,
    foundByBase: true,
    hasExports: true,
    typesAreValues: true,
    needsReceiver: true,
    extensions: "members",
  },
  go: {
    folders: "packages",
    innerSpaces: "none",
    needsReceiver: true,
    typeKindsAreOne: true,
    unboundReceivers: "unknown",
    callsConvert: true,
    isStructural: true,
    extensions: "members",
    librariesAreClosed: true,
    iteratesKeys: true,
  },
  rust: {
    importsOwnMembers: true,
    capitalsAreValues: true,
    fieldsAreApart: true,
    needsReceiver: true,
    versions: "building",
    hasTraitBlocks: true,
    extensions: "bases",
    extendsLibraries: true,
    dereferences: true,
    hasSmartPointers: true,
  },
  c: C,
  cpp: { ...C, hasSmartPointers: true, overloads: "hiding", callOperator: "operator()" },
  java: { ...JVM, fieldsAreApart: true, exactArguments: true, implicitMethods: true },
  kotlin: { ...JVM, fieldsAreApart: true, extendsLibraries: true, callOperator: "invoke" },
  scala: { ...JVM, extendsLibraries: true, callOperator: "apply" },
  csharp: {
    reopensTypes: true,
    overloads: "inherited",
    extensions: "members",
    extendsLibraries: true,
    receiverIsParameter: true,
  },
  swift: {
    extendsProtocols: true,
    overloads: "inherited",
    extensions: "bases",
    extendsLibraries: true,
    callOperator: "callAsFunction",
  },
  verilog: { hasPorts: true },
  text: { isUnparsed: true },
  bash: INCLUDES,
  scheme: INCLUDES,
  elisp: INCLUDES,
  commonlisp: INCLUDES,
  clojure: INCLUDES,
};

export function conventionsOf(language: string): Conventions {
  return CONVENTIONS[language] ?? CONVENTIONS[familyOf(language)] ?? {};
}
